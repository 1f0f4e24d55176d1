/** Built-ins that consume an iterable. */
import { add } from "../operations/arithmetic.ts";
import { isGreater, isLess, truth } from "../operations/comparisons.ts";
import {
  call,
  iterate,
  lengthOf,
  nativeFunctions,
  PyBytes,
  PyList,
  sortValues,
  toArray,
  toInt,
  typeError,
  type Value,
  valueError,
} from "../runtime/index.ts";

function extreme(name: string, beats: (challenger: Value, best: Value) => Value) {
  return (args: Value[], key: Value = null, fallback?: Value): Value => {
    if (args.length === 0) throw typeError(`${name} expected at least 1 argument, got 0`);
    if (args.length > 1 && fallback !== undefined) {
      throw typeError(`Cannot specify a default for ${name}() with multiple positional arguments`);
    }
    const items = iterate(args.length === 1 ? (args[0] as Value) : new PyList(args));
    let best = fallback;
    let bestRank: Value | undefined;
    for (let item = items.next(); item !== undefined; item = items.next()) {
      const rank = key === null ? item : call(key, [item]);
      if (bestRank !== undefined && !truth(beats(rank, bestRank))) continue;
      best = item;
      bestRank = rank;
    }
    if (best === undefined) throw valueError(`${name}() arg is an empty sequence`);
    return best;
  };
}

function sum(source: Value, start: Value = 0): Value {
  const items = iterate(source);
  if (typeof start === "string")
    throw typeError("sum() can't sum strings [use ''.join(seq) instead]");
  if (start instanceof PyBytes)
    throw typeError("sum() can't sum bytes [use b''.join(seq) instead]");
  let total: Value = start;
  for (let item = items.next(); item !== undefined; item = items.next())
    total = add(total, item, false);
  return total;
}

function hasAny(source: Value, wanted: boolean): boolean {
  const items = iterate(source);
  for (let item = items.next(); item !== undefined; item = items.next()) {
    if (truth(item) === wanted) return true;
  }
  return false;
}

export const aggregates = nativeFunctions({
  "len(object, /)": lengthOf,
  "sum(iterable, /, start?)": sum,
  "min(*args, key?, default?)": extreme("min", isLess),
  "max(*args, key?, default?)": extreme("max", isGreater),
  "any(iterable, /)": (source) => hasAny(source, true),
  "all(iterable, /)": (source) => !hasAny(source, false),
  "sorted(iterable, /, *, key?, reverse?)": (source, key, reverse = false) =>
    new PyList(sortValues(toArray(source), key, toInt(reverse) !== 0)),
});
