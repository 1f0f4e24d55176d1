import { callSpecial } from "./calls.ts";
import { characters } from "./code-points.ts";
import { defineMethods } from "./define.ts";
import { exceptions, isRaised, pyError, typeError, valueError } from "./errors.ts";
import { reserveItems } from "./run-state.ts";
import {
  listType,
  nativeType,
  type PyList,
  PyObject,
  type PyTuple,
  type PyType,
  tupleType,
  typeName,
  typeOf,
  type Value,
} from "./values.ts";

export abstract class PyIterator extends PyObject {
  /** The next item, or `undefined` at the end. */
  abstract next(): Value | undefined;

  /** Leaving a JavaScript loop early leaves this iterator where it is, as in Python. */
  [Symbol.iterator](): Iterator<Value> {
    return {
      next: () => {
        const value = this.next();
        return { done: value === undefined, value } as IteratorResult<Value>;
      },
    };
  }
}

/** Declares a type whose instances are `PyIterator`s. */
export function iteratorType<Self extends PyIterator = PyIterator>(name: string): PyType<Self> {
  const type = nativeType<Self>(name);
  defineMethods(type, {
    "__iter__()": (self) => self,
    "__next__()": (self) => {
      const item = self.next();
      if (item === undefined) throw pyError(exceptions.StopIteration);
      return item;
    },
  });
  return type;
}

/** An iterator that asks a function for each item. */
export class StepIterator extends PyIterator {
  declare private readonly step: () => Value | undefined;

  constructor(type: PyType, step: () => Value | undefined) {
    super(type);
    this.step = step;
  }

  next(): Value | undefined {
    return this.step();
  }
}

/** An iterator over a JavaScript generator or other iterable. */
export function iteratorOver(type: PyType, items: Iterable<Value>): PyIterator {
  const source = items[Symbol.iterator]();
  let isRunning = false;
  return new StepIterator(type, () => {
    if (isRunning) throw valueError("generator already executing");
    isRunning = true;
    try {
      const step = source.next();
      return step.done ? undefined : step.value;
    } finally {
      isRunning = false;
    }
  });
}

const EXHAUSTED = { items: [] };

/** Reads `items` afresh at each step, since a list may change while it is looped over. */
export class ItemsIterator extends PyIterator {
  declare private source: { readonly items: ArrayLike<Value> };
  declare private at: number;

  constructor(type: PyType, source: { readonly items: ArrayLike<Value> }) {
    super(type);
    this.source = source;
    this.at = 0;
  }

  next(): Value | undefined {
    const items = this.source.items;
    if (this.at < items.length) return items[this.at++];
    this.source = EXHAUSTED;
    return undefined;
  }
}

export const listIteratorType = iteratorType("list_iterator");
export const tupleIteratorType = iteratorType("tuple_iterator");
const strIteratorType = iteratorType("str_iterator");
const sequenceIteratorType = iteratorType("iterator");

/** Calls a special method, giving `undefined` if it raises `ending` or `StopIteration`. */
function stepUntil(ending: PyType, self: Value, name: string, args: Value[]): Value | undefined {
  try {
    return callSpecial(self, name, args);
  } catch (thrown) {
    if (isRaised(thrown, ending) || isRaised(thrown, exceptions.StopIteration)) return undefined;
    throw thrown;
  }
}

export function isIterable(value: Value): boolean {
  const type = typeOf(value);
  const method = type.lookup("__iter__");
  return method === undefined ? type.lookup("__getitem__") !== undefined : method !== null;
}

/** Python's `iter`: the result may be an instance of the program's own class. */
export function getIterator(value: Value): Value {
  if (typeof value === "string") {
    return new ItemsIterator(strIteratorType, { items: characters(value) });
  }
  if (!isIterable(value)) throw typeError(`'${typeName(value)}' object is not iterable`);
  const iterator = callSpecial(value, "__iter__", []);
  if (iterator === undefined) {
    let at = 0;
    let isDone = false;
    return new StepIterator(sequenceIteratorType, () => {
      const item = isDone
        ? undefined
        : stepUntil(exceptions.IndexError, value, "__getitem__", [at++]);
      isDone = item === undefined;
      return item;
    });
  }
  if (iterator instanceof PyIterator || typeOf(iterator).lookup("__next__")) return iterator;
  throw typeError(`iter() returned non-iterator of type '${typeName(iterator)}'`);
}

/** Steps through any iterable, by `next()` or in a `for...of`. */
export function iterate(value: Value): PyIterator {
  if (typeof value === "object" && value !== null) {
    if (value.type === listType) return new ItemsIterator(listIteratorType, value as PyList);
    if (value.type === tupleType) return new ItemsIterator(tupleIteratorType, value as PyTuple);
    if (value instanceof PyIterator && !value.type.isMutable) return value;
  }
  const iterator = getIterator(value);
  if (iterator instanceof PyIterator && !iterator.type.isMutable) return iterator;
  const step = () => stepUntil(exceptions.StopIteration, iterator, "__next__", []);
  return new StepIterator(sequenceIteratorType, step);
}

/** The items of any iterable, in a new array. */
export function toArray(value: Value): Value[] {
  const type = typeOf(value);
  if (type === listType || type === tupleType) return (value as PyList | PyTuple).items.slice();
  const iterator = iterate(value);
  const items: Value[] = [];
  for (let item = iterator.next(); item !== undefined; item = iterator.next()) {
    if ((items.push(item) & 0xffff) === 0) reserveItems(items.length);
  }
  return items;
}
