/** Subscripts and unpacking, with the common types first. */
import {
  characters,
  dictType,
  getItem,
  isIterable,
  iterate,
  listType,
  type PyDict,
  PyList,
  PySlice,
  type PyTuple,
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
      const { items } = container as PyList;
      const at = key < 0 ? key + items.length : key;
      if (isWithin(at, items)) return items[at] as Value;
    }
  } else if (typeof container === "string" && typeof key === "number") {
    const all = characters(container);
    const at = key < 0 ? key + all.length : key;
    if (isWithin(at, all)) return all[at] as string;
  }
  return item === undefined ? getItem(container, key) : item;
}

/** `container[start:stop]`. JavaScript's `slice` reads negative bounds as Python does. */
export function readSlice(container: Value, start: Value, stop: Value): Value {
  const from = start ?? 0;
  const to = stop ?? undefined;
  if (typeof from === "number" && (to === undefined || typeof to === "number")) {
    if (typeof container === "string" && typeof characters(container) === "string") {
      return container.slice(from, to);
    }
    if (typeOf(container) === listType)
      return new PyList((container as PyList).items.slice(from, to));
  }
  return getItem(container, new PySlice(start, stop, null));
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

function isWithin(key: Value, items: ArrayLike<Value>): key is number {
  return typeof key === "number" && key >= 0 && key < items.length;
}

function checkIterable(value: Value): void {
  if (!isIterable(value)) throw typeError(`cannot unpack non-iterable ${typeName(value)} object`);
}

export function unpack(value: Value, count: number): readonly Value[] {
  const type = typeOf(value);
  if ((type === tupleType || type === listType) && (value as PyTuple).items.length === count) {
    const { items } = value as PyTuple;
    return type === listType ? items.slice() : items;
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

export function spreadItems(value: Value): Value[] {
  if (isIterable(value)) return toArray(value);
  throw typeError(`Value after * must be an iterable, not ${typeName(value)}`);
}
