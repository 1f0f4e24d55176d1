import { call } from "./calls.ts";
import { compareText } from "./code-points.ts";
import { lessThan } from "./compare.ts";
import type { Value } from "./values.ts";

/** V8's sort is the same stable algorithm as CPython's, and asks only whether a result is negative. */
function order(left: Value, right: Value): number {
  if (typeof left === "number" && typeof right === "number") return left - right;
  if (typeof left === "string" && typeof right === "string") return compareText(left, right);
  return lessThan(left, right) ? -1 : 0;
}

/** Python's `sorted`, over an array that it leaves unchanged. */
export function sortValues(items: readonly Value[], key: Value = null, reverse = false): Value[] {
  const keys = key === null ? items : items.map((item) => call(key, [item]));
  const positions = keys.map((_, at) => (reverse ? keys.length - 1 - at : at));
  positions.sort((left, right) => order(keys[left] as Value, keys[right] as Value));
  if (reverse) positions.reverse();
  return positions.map((at) => items[at] as Value);
}
