/** Built-ins that make or advance a lazy iterator. */
import { add } from "../operations/arithmetic.ts";
import {
  type ArgumentsOf,
  call,
  callSpecial,
  defineConstructor,
  equals,
  exceptions,
  getItem,
  getIterator,
  isCallable,
  isRaised,
  isTruthy,
  iterate,
  iteratorOver,
  iteratorType,
  lengthOf,
  nativeFunctions,
  type PyIterator,
  PyTuple,
  type PyType,
  StepIterator,
  toInt,
  typeError,
  typeName,
  typeOf,
  type Value,
  valueError,
} from "../runtime/index.ts";

type Step = () => Value | undefined;

function lazyType<Header extends string>(
  header: Header,
  start: (...args: ArgumentsOf<Header>) => Step,
): PyType {
  const type = iteratorType(header.slice(0, header.indexOf("(")));
  defineConstructor(type, header, (cls, ...args) => new StepIterator(cls, start(...args)));
  return type;
}

/** One item from each iterator, stopping short at the first that has ended. */
function nextOfEach(iterators: readonly PyIterator[]): Value[] {
  const items: Value[] = [];
  for (const iterator of iterators) {
    const item = iterator.next();
    if (item === undefined) break;
    items.push(item);
  }
  return items;
}

function checkSameLength(iterators: readonly PyIterator[], ended: number): void {
  const odd =
    ended > 0 ? ended : iterators.findIndex((each, at) => at > 0 && each.next() !== undefined);
  if (odd < 0) return;
  const others = odd === 1 ? "argument 1" : `arguments 1-${odd}`;
  throw valueError(
    `zip() argument ${odd + 1} is ${ended > 0 ? "shorter" : "longer"} than ${others}`,
  );
}

const zip = lazyType("zip(*iterables, strict?)", (sources, strict = false) => {
  const iterators = sources.map(iterate);
  return () => {
    const items = nextOfEach(iterators);
    if (items.length > 0 && items.length === iterators.length) return new PyTuple(items);
    if (isTruthy(strict)) checkSameLength(iterators, items.length);
    return undefined;
  };
});

const map = lazyType("map(function, /, *iterables)", (transform, sources) => {
  if (sources.length === 0) throw typeError("map() must have at least two arguments.");
  const iterators = sources.map(iterate);
  return () => {
    const items = nextOfEach(iterators);
    try {
      return items.length === iterators.length ? call(transform, items) : undefined;
    } catch (thrown) {
      // `map(next, iterators)` ends with the first iterator that does.
      if (isRaised(thrown, exceptions.StopIteration)) return undefined;
      throw thrown;
    }
  };
});

const filter = lazyType("filter(function, iterable, /)", (test, source) => {
  const items = iterate(source);
  return () => {
    let item = items.next();
    while (item !== undefined && !isTruthy(test === null ? item : call(test, [item])))
      item = items.next();
    return item;
  };
});

const enumerate = lazyType("enumerate(iterable, start?)", (source, start = 0) => {
  let count: Value = toInt(start);
  const items = iterate(source);
  return () => {
    const item = items.next();
    if (item === undefined) return undefined;
    const pair = new PyTuple([count, item]);
    count = add(count, 1, false);
    return pair;
  };
});

const reversed = iteratorType("reversed");
defineConstructor(reversed, "reversed(sequence, /)", (cls, source) => {
  const own = callSpecial(source, "__reversed__", []);
  if (own !== undefined) return own;
  if (!typeOf(source).lookup("__getitem__")) {
    throw typeError(`'${typeName(source)}' object is not reversible`);
  }
  let at = lengthOf(source);
  return new StepIterator(cls, () => (at > 0 ? getItem(source, --at) : undefined));
});

const callableIteratorType = iteratorType("callable_iterator");

function* resultsUntil(produce: Value, sentinel: Value): Generator<Value> {
  for (let item = call(produce, []); !equals(item, sentinel); item = call(produce, [])) yield item;
}

function next(iterator: Value, fallback: Value | undefined): Value {
  try {
    const item = callSpecial(iterator, "__next__", []);
    if (item === undefined) throw typeError(`'${typeName(iterator)}' object is not an iterator`);
    return item;
  } catch (thrown) {
    if (fallback !== undefined && isRaised(thrown, exceptions.StopIteration)) return fallback;
    throw thrown;
  }
}

export const iterators = {
  zip,
  map,
  filter,
  enumerate,
  reversed,
  ...nativeFunctions({
    "next(iterator, default?, /)": next,
    "iter(object, sentinel?, /)": (source, sentinel) => {
      if (sentinel === undefined) return getIterator(source);
      if (!isCallable(source)) throw typeError("iter(v, w): v must be callable");
      return iteratorOver(callableIteratorType, resultsUntil(source, sentinel));
    },
  }),
};
