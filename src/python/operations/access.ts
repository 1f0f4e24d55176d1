/** Subscripts, method calls and unpacking, with the common types first. */
import {
  AttributeProxy,
  call,
  characters,
  dictType,
  getAttribute,
  getItem,
  isIterable,
  iterate,
  type Keywords,
  listType,
  type PyDict,
  PyList,
  PyMethod,
  type PyTuple,
  PyType,
  setItem,
  toArray,
  tupleType,
  typeError,
  typeName,
  typeOf,
  type Value,
  valueError,
} from "../runtime/index.ts";

export function readItem(container: Value, key: Value): Value {
  let item: Value | undefined;
  if (typeof container === "object" && container !== null) {
    const { type } = container;
    if (type === dictType) {
      item = (container as PyDict).get(key);
    } else if ((type === listType || type === tupleType) && typeof key === "number") {
      item = (container as PyList).items.at(key);
    }
  } else if (typeof container === "string" && typeof key === "number") {
    item = characters(container).at(key);
  }
  return item === undefined ? getItem(container, key) : item;
}

export function writeItem(container: Value, key: Value, value: Value): void {
  const type = typeOf(container);
  if (type === dictType) {
    (container as PyDict).set(key, value);
  } else if (type === listType && isWithin(key, (container as PyList).items)) {
    (container as PyList).items[key] = value;
  } else {
    setItem(container, key, value);
  }
}

function isWithin(key: Value, items: readonly Value[]): key is number {
  return typeof key === "number" && key >= 0 && key < items.length;
}

/** An attribute that is called just as it is, without its owner. */
class PlainCallee {
  declare private readonly callee: Value;

  constructor(callee: Value) {
    this.callee = callee;
  }

  callOn(_owner: Value, args: Value[], keywords?: Keywords): Value {
    return call(this.callee, args, keywords);
  }
}

/** Finds what `owner.name(...)` calls. A method wins over a result's key, as in `page.items()`. */
export function findMethod(owner: Value, name: string): PyMethod | PlainCallee {
  const member = typeOf(owner).lookup(name);
  if (member instanceof PyMethod && !mayOverride(owner, name)) return member;
  return new PlainCallee(getAttribute(owner, name));
}

function mayOverride(owner: Value, name: string): boolean {
  if (typeof owner !== "object" || owner === null) return false;
  if (owner.attributes !== undefined) return owner.attributes.has(name);
  return owner instanceof PyType || owner instanceof AttributeProxy;
}

function checkIterable(value: Value): void {
  if (!isIterable(value)) throw typeError(`cannot unpack non-iterable ${typeName(value)} object`);
}

export function unpack(value: Value, count: number): readonly Value[] {
  if (typeOf(value) === tupleType && (value as PyTuple).items.length === count) {
    return (value as PyTuple).items;
  }
  checkIterable(value);
  const iterator = iterate(value);
  const items: Value[] = [];
  for (let item = iterator.next(); item !== undefined; item = iterator.next()) {
    if (items.push(item) > count) throw valueError(`too many values to unpack (expected ${count})`);
  }
  if (items.length === count) return items;
  throw valueError(`not enough values to unpack (expected ${count}, got ${items.length})`);
}

/** The items before the star, a list of those that it takes, and the items after it. */
export function unpackStarred(value: Value, before: number, after: number): Value[] {
  checkIterable(value);
  const items = toArray(value);
  const end = items.length - after;
  if (end < before) {
    const expected = `expected at least ${before + after}, got ${items.length}`;
    throw valueError(`not enough values to unpack (${expected})`);
  }
  return [...items.slice(0, before), new PyList(items.slice(before, end)), ...items.slice(end)];
}
