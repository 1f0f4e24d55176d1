import {
  compareItems,
  defineConstructor,
  defineGetters,
  defineMethods,
  hashItems,
  type Int,
  intValue,
  iteratorType,
  NotImplemented,
  nativeType,
  normalizeInt,
  overflowError,
  PyIterator,
  PyObject,
  PySlice,
  repr,
  resolveIndex,
  resolveSlice,
  StepIterator,
  toArray,
  toInt,
  unsupported,
  type Value,
  valueError,
} from "../runtime/index.ts";
import { findItem } from "./sequence.ts";

export const rangeType = nativeType<PyRange>("range");
const rangeIteratorType = iteratorType("range_iterator");

export class PyRange extends PyObject {
  declare readonly start: Int;
  declare readonly stop: Int;
  declare readonly step: Int;

  constructor(start: Int, stop: Int, step: Int) {
    super(rangeType);
    this.start = start;
    this.stop = stop;
    this.step = step;
  }

  get count(): bigint {
    const step = BigInt(this.step);
    const count = (BigInt(this.stop) - BigInt(this.start) + step - (step > 0n ? 1n : -1n)) / step;
    return count > 0n ? count : 0n;
  }

  /** The value at a position, which may lie outside the range. */
  at(position: Int): Int {
    return normalizeInt(BigInt(this.start) + BigInt(position) * BigInt(this.step));
  }

  positionOf(value: Value): Int {
    const int = intValue(value);
    if (int === undefined) return findItem(toArray(this), value);
    const position = (BigInt(int) - BigInt(this.start)) / BigInt(this.step);
    const isMember = position >= 0n && position < this.count && this.at(position) === int;
    return isMember ? normalizeInt(position) : -1;
  }

  /** Ranges with the same members have the same key. */
  get key(): Value[] {
    const { count } = this;
    return [normalizeInt(count), count > 0n ? this.start : null, count > 1n ? this.step : null];
  }
}

class RangeIterator extends PyIterator {
  declare private value: number;
  declare private readonly stop: number;
  declare private readonly step: number;

  constructor(start: number, stop: number, step: number) {
    super(rangeIteratorType);
    this.value = start;
    this.stop = stop;
    this.step = step;
  }

  next(): Value | undefined {
    const { value, step } = this;
    if (step > 0 ? value >= this.stop : value <= this.stop) return undefined;
    this.value = value + step;
    return value;
  }
}

function iterateRange(range: PyRange): PyIterator {
  const { start, stop, step } = range;
  if (typeof start === "number" && typeof stop === "number" && typeof step === "number") {
    return new RangeIterator(start, stop, step);
  }
  const { count } = range;
  let position = 0n;
  return new StepIterator(rangeIteratorType, () =>
    position < count ? range.at(position++) : undefined,
  );
}

function lengthOfRange({ count }: PyRange): number {
  if (count >= 2n ** 63n) throw overflowError("Python int too large to convert to C ssize_t");
  if (count > Number.MAX_SAFE_INTEGER) throw unsupported("measuring so long a range");
  return Number(count);
}

function sliceRange(range: PyRange, slice: PySlice): PyRange {
  const { start, stop, step } = resolveSlice(slice, lengthOfRange(range));
  return new PyRange(
    range.at(start),
    range.at(stop),
    normalizeInt(BigInt(range.step) * BigInt(step)),
  );
}

defineConstructor(rangeType, "range(start, stop?, step?, /)", (_cls, first, stop, step = 1) => {
  if (stop === undefined) return new PyRange(0, toInt(first), 1);
  const range = new PyRange(toInt(first), toInt(stop), toInt(step));
  if (range.step === 0) throw valueError("range() arg 3 must not be zero");
  return range;
});

defineMethods(rangeType, {
  "__iter__()": iterateRange,
  "__reversed__()": (self) => iterateRange(sliceRange(self, new PySlice(null, null, -1))),
  "__len__()": lengthOfRange,
  "__bool__()": (self) => self.count > 0n,
  "__getitem__(key, /)": (self, key) =>
    key instanceof PySlice
      ? sliceRange(self, key)
      : self.at(resolveIndex(key, lengthOfRange(self), "range", "range object")),
  "__contains__(value, /)": (self, value) => self.positionOf(value) >= 0,
  "__eq__(other, /)": (self, other) =>
    other instanceof PyRange ? compareItems("==", self.key, other.key) : NotImplemented,
  "__hash__()": (self) => hashItems(self.key),
  "__repr__()": ({ start, stop, step }) =>
    `range(${start}, ${stop}${step === 1 ? "" : `, ${step}`})`,
  "count(value, /)": (self, value) => (self.positionOf(value) >= 0 ? 1 : 0),
  "index(value, /)": (self, value) => {
    const position = self.positionOf(value);
    if (position < 0) throw valueError(`${repr(value)} is not in range`);
    return position;
  },
});

defineGetters(rangeType, {
  start: (self) => self.start,
  stop: (self) => self.stop,
  step: (self) => self.step,
});
