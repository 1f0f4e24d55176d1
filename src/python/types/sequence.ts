/** What `list` and `tuple` have in common. */
import {
  compareItems,
  defineComparisons,
  defineMethods,
  equals,
  findInt,
  isInstance,
  NotImplemented,
  type PyList,
  PySlice,
  type PyTuple,
  type PyType,
  reserveItems,
  resolveIndex,
  resolveSlice,
  sliceItems,
  toIndex,
  type Value,
  valueError,
} from "../runtime/index.ts";

type Sequence = PyList | PyTuple;

/** How often `*` repeats a sequence, or `undefined` if the operand is no integer. */
export function repeatCount(operand: Value): number | undefined {
  const int = findInt(operand);
  return int === undefined ? undefined : Math.max(0, toIndex(int));
}

export function repeatItems(items: readonly Value[], times: number): Value[] {
  const length = items.length * times;
  reserveItems(length);
  const repeated = new Array<Value>(length);
  if (items.length === 1) return repeated.fill(items[0] as Value);
  for (let at = 0; at < length; at++) repeated[at] = items[at % items.length] as Value;
  return repeated;
}

export function joinItems(first: readonly Value[], second: readonly Value[]): Value[] {
  reserveItems(first.length + second.length);
  return first.concat(second);
}

export function findItem(
  items: readonly Value[],
  wanted: Value,
  start = 0,
  stop = Infinity,
): number {
  for (let at = start; at < stop && at < items.length; at++) {
    if (equals(items[at] as Value, wanted)) return at;
  }
  return -1;
}

export function defineSequence<Self extends Sequence>(
  type: PyType<Self>,
  make: (items: Value[]) => Self,
  notFound: (wanted: Value) => string,
): void {
  const isSameKind = (other: Value): other is Self => isInstance(other, type);
  const repeat = (self: Self, operand: Value) => {
    const times = repeatCount(operand);
    return times === undefined ? NotImplemented : make(repeatItems(self.items, times));
  };
  defineMethods(type, {
    "__len__()": (self) => self.items.length,
    "__getitem__(key, /)": ({ items }, key) =>
      key instanceof PySlice
        ? make(sliceItems(items, key))
        : items[resolveIndex(key, items.length, type.name)],
    "__contains__(item, /)": (self, item) => findItem(self.items, item) >= 0,
    "__add__(other, /)": (self, other) =>
      isSameKind(other) ? make(joinItems(self.items, other.items)) : NotImplemented,
    "__mul__(times, /)": repeat,
    "__rmul__(times, /)": repeat,
    "count(value, /)": (self, wanted) => self.items.filter((item) => equals(item, wanted)).length,
    "index(value, start?, stop?, /)": ({ items }, wanted, from = null, to = null) => {
      const { start, stop } = resolveSlice(new PySlice(from, to, null), items.length);
      const at = findItem(items, wanted, start, stop);
      if (at < 0) throw valueError(notFound(wanted));
      return at;
    },
  });
  defineComparisons(type, (operator, self, other) =>
    isSameKind(other) ? compareItems(operator, self.items, other.items) : NotImplemented,
  );
}
