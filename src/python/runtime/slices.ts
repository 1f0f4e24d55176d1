import { findInt } from "./coerce.ts";
import { indexError, typeError, valueError } from "./errors.ts";
import { type PySlice, typeName, type Value } from "./values.ts";

export interface SliceRange {
  readonly start: number;
  readonly stop: number;
  readonly step: number;
  readonly count: number;
}

/** A slice's bound as a number, or `undefined` for `None`. */
export function sliceBound(bound: Value | undefined): number | undefined {
  if (bound === null || bound === undefined) return undefined;
  const int = findInt(bound);
  if (int !== undefined) return Math.max(-(2 ** 53), Math.min(2 ** 53, Number(int)));
  throw typeError("slice indices must be integers or None or have an __index__ method");
}

function clamp(bound: number | undefined, length: number, lowest: number, highest: number) {
  if (bound === undefined) return undefined;
  return bound < 0 ? Math.max(bound + length, lowest) : Math.min(bound, highest);
}

/** The positions that a slice picks from a sequence of this length. */
export function resolveSlice(slice: PySlice, length: number): SliceRange {
  const step = sliceBound(slice.step) ?? 1;
  if (step === 0) throw valueError("slice step cannot be zero");
  const lowest = step > 0 ? 0 : -1;
  const highest = step > 0 ? length : length - 1;
  const start =
    clamp(sliceBound(slice.start), length, lowest, highest) ?? (step > 0 ? lowest : highest);
  const stop =
    clamp(sliceBound(slice.stop), length, lowest, highest) ?? (step > 0 ? highest : lowest);
  return { start, stop, step, count: Math.max(0, Math.ceil((stop - start) / step)) };
}

export function sliceItems<Item>(items: ArrayLike<Item>, slice: PySlice): Item[] {
  const { start, step, count } = resolveSlice(slice, items.length);
  if (step === 1 && Array.isArray(items)) return items.slice(start, start + count);
  const picked: Item[] = [];
  for (let at = 0; at < count; at++) picked.push(items[start + at * step] as Item);
  return picked;
}

/** The position that a subscript names. `noun` and `subject` start the two possible errors. */
export function resolveIndex(key: Value, length: number, noun: string, subject = noun): number {
  const int = findInt(key);
  if (int === undefined) {
    if (noun === "string")
      throw typeError(`string indices must be integers, not '${typeName(key)}'`);
    throw typeError(`${noun} indices must be integers or slices, not ${typeName(key)}`);
  }
  const at = int < 0 ? Number(int) + length : Number(int);
  if (at < 0 || at >= length) throw indexError(`${subject} index out of range`);
  return at;
}
