import {
  type Comparison,
  compare,
  compareText,
  comparisons,
  contains,
  dictType,
  isTruthy,
  type PyDict,
  PySet,
  setType,
  type Value,
} from "../runtime/index.ts";
import { real } from "./arithmetic.ts";

export function truth(value: Value): boolean {
  return value === true || (value !== false && isTruthy(value));
}

function areLikePrimitives(left: Value, right: Value): boolean {
  if (typeof left === "string") return typeof right === "string" || right === null;
  return typeof left === "number" && typeof right === "number";
}

export function isEqual(left: Value, right: Value): Value {
  return areLikePrimitives(left, right) ? left === right : compare("==", left, right);
}

export function isUnequal(left: Value, right: Value): Value {
  return areLikePrimitives(left, right) ? left !== right : compare("!=", left, right);
}

function ordered(operator: Comparison, left: Value, right: Value): Value {
  const areTexts = typeof left === "string" && typeof right === "string";
  const sign = areTexts ? compareText(left, right) : real(left) - real(right);
  return Number.isNaN(sign) ? compare(operator, left, right) : comparisons[operator].holds(sign);
}

export function isLess(left: Value, right: Value): Value {
  if (typeof left === "number" && typeof right === "number") return left < right;
  return ordered("<", left, right);
}

export function isAtMost(left: Value, right: Value): Value {
  if (typeof left === "number" && typeof right === "number") return left <= right;
  return ordered("<=", left, right);
}

export function isGreater(left: Value, right: Value): Value {
  if (typeof left === "number" && typeof right === "number") return left > right;
  return ordered(">", left, right);
}

export function isAtLeast(left: Value, right: Value): Value {
  if (typeof left === "number" && typeof right === "number") return left >= right;
  return ordered(">=", left, right);
}

export function isSame(left: Value, right: Value): boolean {
  return left === right;
}

export function isNotSame(left: Value, right: Value): boolean {
  return left !== right;
}

export function isIn(item: Value, container: Value): boolean {
  if (typeof container === "object" && container !== null) {
    if (container.type === dictType) return (container as PyDict).has(item);
    if (container.type === setType && !(item instanceof PySet))
      return (container as PySet).has(item);
  } else if (typeof container === "string" && typeof item === "string") {
    return container.includes(item);
  }
  return contains(container, item);
}

export function isNotIn(item: Value, container: Value): boolean {
  return !isIn(item, container);
}
