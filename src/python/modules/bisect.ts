import {
  call,
  callMethod,
  getItem,
  lengthOf,
  lessThan,
  nativeFunctions,
  toIndex,
  type Value,
  valueError,
} from "../runtime/index.ts";
import type { Members } from "./declare.ts";

const keyed = (key: Value, item: Value) => (key === null ? item : call(key, [item]));

const searcher =
  (right: boolean) =>
  (items: Value, wanted: Value, lo: Value = 0, hi: Value = null, key: Value = null) => {
    let [low, high] = [toIndex(lo), hi === null ? lengthOf(items) : toIndex(hi)];
    if (low < 0) throw valueError("lo must be non-negative");
    while (low < high) {
      const middle = Math.floor((low + high) / 2);
      const probe = keyed(key, getItem(items, middle));
      if (right ? lessThan(wanted, probe) : !lessThan(probe, wanted)) high = middle;
      else low = middle + 1;
    }
    return low;
  };

const inserter =
  (right: boolean) =>
  (items: Value, item: Value, lo?: Value, hi?: Value, key: Value = null) => {
    callMethod(items, "insert", [searcher(right)(items, keyed(key, item), lo, hi, key), item]);
  };

export const bisect: Members = nativeFunctions({
  "bisect(a, x, lo?, hi?, *, key?)": searcher(true),
  "bisect_right(a, x, lo?, hi?, *, key?)": searcher(true),
  "bisect_left(a, x, lo?, hi?, *, key?)": searcher(false),
  "insort(a, x, lo?, hi?, *, key?)": inserter(true),
  "insort_right(a, x, lo?, hi?, *, key?)": inserter(true),
  "insort_left(a, x, lo?, hi?, *, key?)": inserter(false),
});
