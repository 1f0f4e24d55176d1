import { callSpecial } from "./calls.ts";
import { compareText } from "./code-points.ts";
import { isTruthy } from "./coerce.ts";
import { defineOperator } from "./define.ts";
import { typeError } from "./errors.ts";
import { enterFrame, state } from "./run-state.ts";
import {
  floatType,
  NotImplemented,
  type PyFloat,
  type PyTuple,
  type PyType,
  tupleType,
  typeName,
  typeOf,
  type Value,
} from "./values.ts";

/** For each operator: its method, the method to try on the right operand, and its test of a sign. */
export const comparisons = {
  "==": { method: "__eq__", reflected: "__eq__", holds: (sign: number) => sign === 0 },
  "!=": { method: "__ne__", reflected: "__ne__", holds: (sign: number) => sign !== 0 },
  "<": { method: "__lt__", reflected: "__gt__", holds: (sign: number) => sign < 0 },
  "<=": { method: "__le__", reflected: "__ge__", holds: (sign: number) => sign <= 0 },
  ">": { method: "__gt__", reflected: "__lt__", holds: (sign: number) => sign > 0 },
  ">=": { method: "__ge__", reflected: "__le__", holds: (sign: number) => sign >= 0 },
};

export type Comparison = keyof typeof comparisons;

function attempt(self: Value, method: string, other: Value): Value {
  const result = callSpecial(self, method, [other]);
  return result === undefined ? NotImplemented : result;
}

/** A comparison as an expression gives it: a class may answer with any value. */
export function compare(operator: Comparison, left: Value, right: Value): Value {
  const { method, reflected } = comparisons[operator];
  const rightFirst = typeOf(left) !== typeOf(right) && typeOf(right).isSubtypeOf(typeOf(left));
  let result = rightFirst ? attempt(right, reflected, left) : NotImplemented;
  if (result === NotImplemented) result = attempt(left, method, right);
  if (result === NotImplemented && !rightFirst) result = attempt(right, reflected, left);
  if (result !== NotImplemented) return result;
  if (operator === "==") return left === right;
  if (operator === "!=") return left !== right;
  throw typeError(
    `'${operator}' not supported between instances of '${typeName(left)}' and '${typeName(right)}'`,
  );
}

function areIdentical(left: readonly Value[], right: readonly Value[]): boolean {
  if (left.length !== right.length) return false;
  for (let at = 0; at < left.length; at++) if (left[at] !== right[at]) return false;
  return true;
}

/** Equality as containers use it: an object always equals itself. */
export function equals(left: Value, right: Value): boolean {
  if (left === right) return true;
  if (typeof left === typeof right && typeof left !== "object") return false;
  if (typeOf(left) === tupleType && typeOf(right) === tupleType) {
    const first = (left as PyTuple).items;
    const second = (right as PyTuple).items;
    return areIdentical(first, second) || compareItems("==", first, second) === true;
  }
  return isTruthy(compare("==", left, right));
}

export function lessThan(left: Value, right: Value): boolean {
  if (typeof left === "number" && typeof right === "number") return left < right;
  if (typeof left === "string" && typeof right === "string") return compareText(left, right) < 0;
  if (typeOf(left) === floatType && typeOf(right) === floatType) {
    return (left as PyFloat).value < (right as PyFloat).value;
  }
  if (typeOf(left) === tupleType && typeOf(right) === tupleType) {
    return isTruthy(compareItems("<", (left as PyTuple).items, (right as PyTuple).items));
  }
  return isTruthy(compare("<", left, right));
}

/** Compares two sequences by their first differing items. */
export function compareItems(
  operator: Comparison,
  left: readonly Value[],
  right: readonly Value[],
): Value {
  const isEquality = operator === "==" || operator === "!=";
  if (isEquality && left.length !== right.length) return operator === "!=";
  enterFrame();
  try {
    for (let at = 0; at < left.length && at < right.length; at++) {
      const first = left[at] as Value;
      const second = right[at] as Value;
      if (equals(first, second)) continue;
      if (isEquality) return operator === "!=";
      const arePlain = typeof first !== "object" && operator === "<";
      return arePlain ? lessThan(first, second) : compare(operator, first, second);
    }
    return comparisons[operator].holds(left.length - right.length);
  } finally {
    state.depth--;
  }
}

/** Defines all six comparison methods; `body` gives `NotImplemented` for a foreign operand. */
export function defineComparisons<Self>(
  type: PyType<Self>,
  body: (operator: Comparison, self: Self, other: Value) => Value,
): void {
  for (const operator of Object.keys(comparisons) as Comparison[]) {
    defineOperator(type, comparisons[operator].method, (self, other) =>
      body(operator, self, other),
    );
  }
}

/** The same from a sign: NaN for unordered values, `undefined` for a foreign operand. */
export function defineOrdering<Self>(
  type: PyType<Self>,
  signOf: (self: Self, other: Value) => number | undefined,
): void {
  defineComparisons(type, (operator, self, other) => {
    const sign = signOf(self, other);
    return sign === undefined ? NotImplemented : comparisons[operator].holds(sign);
  });
}
