import {
  binary,
  call,
  compare,
  defineClassMethods,
  defineComparisons,
  defineMethods,
  defineOperator,
  dictType,
  exceptions,
  isInstance,
  isRaised,
  isTruthy,
  iterate,
  iteratorOver,
  iteratorType,
  type Keywords,
  lessThan,
  NO_KEYWORDS,
  NotImplemented,
  nativeFunction,
  nativeType,
  PyDict,
  PyList,
  type PyTuple,
  pyError,
  repr,
  sortValues,
  toIndex,
  unary,
  type Value,
} from "../../runtime/index.ts";
import { isAbsent, type Optional } from "../declare.ts";
import { callAsDict, keepEntries, pairsOf } from "./dicts.ts";

export const counterType = nativeType<PyDict>("collections.Counter", dictType);
const elementsType = iteratorType("itertools.chain");

const isCounter = (value: Value): value is PyDict => isInstance(value, counterType);
const countOf = (counter: PyDict, key: Value) => counter.get(key) ?? 0;
const keysOfBoth = (a: PyDict, b: PyDict) => [
  ...a.entries.keys(),
  ...[...b.entries.keys()].filter((key) => !a.has(key)),
];
const second = nativeFunction("second(pair)", (pair) => (pair as PyTuple).items[1]);

const tally = (operator: "+" | "-") => (self: PyDict, source: Optional, keywords: Keywords) => {
  const step = operator === "+" ? 1 : -1;
  if (source instanceof PyDict && operator === "+" && self.size === 0)
    callAsDict(self, "update", [source]);
  else if (source instanceof PyDict) {
    for (const [key, count] of [...source.entries])
      self.set(key, binary(operator, countOf(self, key), count));
  } else if (!isAbsent(source)) {
    for (const key of iterate(source)) {
      const count = countOf(self, key);
      self.set(
        key,
        typeof count === "number" && Math.abs(count) < 2 ** 52
          ? count + step
          : binary("+", count, step),
      );
    }
  }
  if (keywords.size > 0) tally(operator)(self, PyDict.from(keywords), NO_KEYWORDS);
};

export function countItems(items: Value): PyDict {
  return call(counterType, [items]) as PyDict;
}

function positive(entries: Iterable<readonly [Value, Value]>): PyDict {
  return PyDict.from(
    [...entries].filter(([, count]) => lessThan(0, count)),
    counterType,
  );
}

function inOrderOfCount(self: PyDict): PyTuple[] {
  return sortValues(pairsOf(self), second, true) as PyTuple[];
}

function* elements(self: PyDict): Generator<Value> {
  for (const [key, count] of self.entries)
    for (let left = toIndex(count); left > 0; left--) yield key;
}

defineMethods(counterType, {
  "__init__(iterable?, /, **kwds)": tally("+"),
  "update(iterable?, /, **kwds)": tally("+"),
  "subtract(iterable?, /, **kwds)": tally("-"),
  "__missing__(key, /)": () => 0,
  "__delitem__(key, /)": (self, key) => {
    self.delete(key);
  },
  "__pos__()": (self) => positive(self.entries),
  "__neg__()": (self) =>
    positive(Array.from(self.entries, ([key, count]) => [key, unary("-", count)])),
  "copy()": (self) => call(self.type, [self]),
  "total()": (self) =>
    [...self.entries.values()].reduce((sum, count) => binary("+", sum, count), 0),
  "elements()": (self) => iteratorOver(elementsType, elements(self)),
  "most_common(n?)": (self, n) =>
    new PyList(inOrderOfCount(self).slice(0, isAbsent(n) ? undefined : Math.max(toIndex(n), 0))),
  "__repr__()": (self) => {
    let pairs = pairsOf(self);
    try {
      pairs = inOrderOfCount(self);
    } catch (thrown) {
      if (!isRaised(thrown, exceptions.TypeError)) throw thrown;
    }
    const shown = pairs.map(({ items }) => items.map(repr).join(": "));
    return `${self.type.name}(${self.size ? `{${shown.join(", ")}}` : ""})`;
  },
});

const COMBINERS: Record<string, (a: Value, b: Value) => Value> = {
  add: (a, b) => binary("+", a, b),
  sub: (a, b) => binary("-", a, b),
  or: (a, b) => (lessThan(a, b) ? b : a),
  and: (a, b) => (lessThan(a, b) ? a : b),
};

for (const [stem, combine] of Object.entries(COMBINERS)) {
  const combined = (self: PyDict, other: PyDict) =>
    positive(
      keysOfBoth(self, other).map((key) => [key, combine(countOf(self, key), countOf(other, key))]),
    );
  defineOperator(counterType, `__${stem}__`, (self, other) =>
    isCounter(other) ? combined(self, other) : NotImplemented,
  );
  defineOperator(counterType, `__i${stem}__`, (self, other) => {
    if (!(other instanceof PyDict)) return NotImplemented;
    const { entries } = combined(self, other);
    self.clear();
    for (const entry of entries) self.set(...entry);
    return self;
  });
}

defineComparisons(counterType, (operator, self, other) => {
  if (!isCounter(other)) return NotImplemented;
  const holds = (each: "==" | "<=" | ">=") =>
    keysOfBoth(self, other).every((key) =>
      isTruthy(compare(each, countOf(self, key), countOf(other, key))),
    );
  if (operator === "<" || operator === ">") return holds(`${operator}=`) && !holds("==");
  return operator === "!=" ? !holds("==") : holds(operator);
});

defineClassMethods(counterType, {
  "fromkeys(*args)": () => {
    throw pyError(
      exceptions.NotImplementedError,
      "Counter.fromkeys() is undefined.  Use Counter(iterable) instead.",
    );
  },
});
keepEntries(counterType);
