import {
  defineConstructor,
  defineMethods,
  ItemsIterator,
  indexError,
  isIterable,
  iterate,
  iteratorType,
  listIteratorType,
  listType,
  NotImplemented,
  PyList,
  PySlice,
  PyTuple,
  repr,
  reprOnce,
  reserveItems,
  resolveIndex,
  resolveSlice,
  StepIterator,
  sortValues,
  toArray,
  toIndex,
  toInt,
  typeError,
  type Value,
  valueError,
} from "../runtime/index.ts";
import { defineSequence, findItem, joinItems, repeatCount, repeatItems } from "./sequence.ts";

const reverseIteratorType = iteratorType("list_reverseiterator");

export function appendItem(list: PyList, item: Value): void {
  const length = list.items.push(item);
  if ((length & 0xffff) === 0) reserveItems(length);
}

function extend(list: PyList, source: Value): void {
  const isSized = source instanceof PyList || source instanceof PyTuple;
  if (isSized && source.items.length > list.items.length / 2) {
    list.items = joinItems(list.items, toArray(source));
    return;
  }
  const iterator = iterate(source);
  for (let item = iterator.next(); item !== undefined; item = iterator.next())
    appendItem(list, item);
}

/** Arguments are spread onto the stack, so only short replacements can use `splice`. */
const LONGEST_SPLICE = 1000;

function assignSlice(list: PyList, slice: PySlice, source: Value): void {
  if (!isIterable(source)) throw typeError("can only assign an iterable");
  const added = toArray(source);
  const { items } = list;
  const { start, step, count } = resolveSlice(slice, items.length);
  if (step === 1 && added.length <= LONGEST_SPLICE) {
    items.splice(start, count, ...added);
  } else if (step === 1) {
    list.items = joinItems(items.slice(0, start).concat(added), items.slice(start + count));
  } else if (added.length === count) {
    for (const [at, item] of added.entries()) items[start + at * step] = item;
  } else {
    throw valueError(
      `attempt to assign sequence of size ${added.length} to extended slice of size ${count}`,
    );
  }
}

function deleteSlice(list: PyList, slice: PySlice): void {
  const { start, step, count } = resolveSlice(slice, list.items.length);
  const isPicked = (nth: number) => Number.isInteger(nth) && nth >= 0 && nth < count;
  if (step === 1) list.items.splice(start, count);
  else list.items = list.items.filter((_, at) => !isPicked((at - start) / step));
}

function pop({ items }: PyList, index: Value = -1): Value | undefined {
  const wanted = toIndex(index);
  if (items.length === 0) throw indexError("pop from empty list");
  const at = resolveIndex(wanted, items.length, "pop");
  if (at === items.length - 1) return items.pop();
  return at === 0 ? items.shift() : items.splice(at, 1)[0];
}

/** As in CPython, the list looks empty while it is sorted, and changing it is an error. */
function sort(list: PyList, key: Value = null, reverse: Value = false): void {
  let { items } = list;
  list.items = [];
  try {
    items = sortValues(items, key, toInt(reverse) !== 0);
    if (list.items.length > 0) throw valueError("list modified during sort");
  } finally {
    list.items = items;
  }
}

defineConstructor(listType, "list(*args, **kwargs)", (cls) => new PyList([], cls));
listType.members.set("__hash__", null);

defineSequence(
  listType,
  (items) => new PyList(items),
  (wanted) => `${repr(wanted)} is not in list`,
);

defineMethods(listType, {
  "__init__(iterable?, /)": (self, source) => {
    self.items = source === undefined ? [] : toArray(source);
  },
  "__repr__()": (self) => reprOnce(self, "[...]", () => `[${self.items.map(repr).join(", ")}]`),
  "__iter__()": (self) => new ItemsIterator(listIteratorType, self),
  "__reversed__()": (self) => {
    let at = self.items.length;
    return new StepIterator(reverseIteratorType, () => {
      at = at > self.items.length ? 0 : at;
      return at > 0 ? self.items[--at] : undefined;
    });
  },
  "__setitem__(key, value, /)": (self, key, value) => {
    if (key instanceof PySlice) assignSlice(self, key, value);
    else self.items[resolveIndex(key, self.items.length, "list", "list assignment")] = value;
  },
  "__delitem__(key, /)": (self, key) => {
    if (key instanceof PySlice) deleteSlice(self, key);
    else self.items.splice(resolveIndex(key, self.items.length, "list", "list assignment"), 1);
  },
  "__iadd__(other, /)": (self, other) => {
    extend(self, other);
    return self;
  },
  "__imul__(times, /)": (self, operand) => {
    const times = repeatCount(operand);
    if (times === undefined) return NotImplemented;
    self.items = repeatItems(self.items, times);
    return self;
  },
  "append(object, /)": appendItem,
  "extend(iterable, /)": extend,
  "insert(index, object, /)": (self, index, item) => {
    self.items.splice(toIndex(index), 0, item);
  },
  "pop(index?, /)": pop,
  "remove(value, /)": (self, wanted) => {
    const at = findItem(self.items, wanted);
    if (at < 0) throw valueError("list.remove(x): x not in list");
    self.items.splice(at, 1);
  },
  "clear()": (self) => {
    self.items = [];
  },
  "copy()": (self) => new PyList(self.items.slice()),
  "reverse()": (self) => {
    self.items.reverse();
  },
  "sort(*, key?, reverse?)": sort,
});
