/** Operators: small ints, floats and strings directly, and all else by the special methods. */
import {
  type BinaryOperator,
  binary,
  floatType,
  type Int,
  inPlace,
  normalizeInt,
  PyFloat,
  reserveBytes,
  unary,
  type Value,
  widenInt,
} from "../runtime/index.ts";

import { intOperators } from "../types/int-arithmetic.ts";
import { floorModulo } from "../types/numeric.ts";

function isInt(value: Value): value is Int {
  return typeof value === "number" || typeof value === "bigint";
}

function general(operator: BinaryOperator, left: Value, right: Value, isInPlace: boolean): Value {
  const compute = isInt(left) && isInt(right) ? intOperators[operator] : undefined;
  if (compute !== undefined) return compute(widenInt(left as Int), widenInt(right as Int));
  return isInPlace ? inPlace(operator, left, right) : binary(operator, left, right);
}

/** A small int or a plain float as a number; NaN sends anything else the general way. */
export function real(value: Value): number {
  if (typeof value === "number") return value;
  const isFloat = typeof value === "object" && value !== null && value.type === floatType;
  return isFloat ? (value as PyFloat).value : Number.NaN;
}

function isSafe(result: number): boolean {
  return Math.abs(result) <= Number.MAX_SAFE_INTEGER;
}

function floatOr(
  result: number,
  operator: BinaryOperator,
  left: Value,
  right: Value,
  isInPlace: boolean,
): Value {
  return Number.isFinite(result) ? new PyFloat(result) : general(operator, left, right, isInPlace);
}

export function add(left: Value, right: Value, isInPlace: boolean): Value {
  if (typeof left === "number" && typeof right === "number") {
    const sum = left + right;
    if (isSafe(sum)) return sum;
  }
  if (isInt(left) && isInt(right)) return normalizeInt(widenInt(left) + widenInt(right));
  if (typeof left === "string" && typeof right === "string") {
    reserveBytes(left.length + right.length);
    return left + right;
  }
  return floatOr(real(left) + real(right), "+", left, right, isInPlace);
}

export function subtract(left: Value, right: Value, isInPlace: boolean): Value {
  if (typeof left === "number" && typeof right === "number") {
    const difference = left - right;
    if (isSafe(difference)) return difference;
  }
  if (isInt(left) && isInt(right)) return normalizeInt(widenInt(left) - widenInt(right));
  return floatOr(real(left) - real(right), "-", left, right, isInPlace);
}

export function multiply(left: Value, right: Value, isInPlace: boolean): Value {
  if (typeof left === "number" && typeof right === "number") {
    const product = left * right;
    if (product === 0) return 0;
    if (isSafe(product)) return product;
  }
  if (isInt(left) && isInt(right)) return normalizeInt(widenInt(left) * widenInt(right));
  return floatOr(real(left) * real(right), "*", left, right, isInPlace);
}

export function divide(left: Value, right: Value, isInPlace: boolean): Value {
  return floatOr(real(left) / real(right), "/", left, right, isInPlace);
}

export function floorDivide(left: Value, right: Value, isInPlace: boolean): Value {
  if (typeof left === "number" && typeof right === "number" && right > 0) {
    return Math.floor(left / right);
  }
  return general("//", left, right, isInPlace);
}

export function modulo(left: Value, right: Value, isInPlace: boolean): Value {
  if (typeof left === "number" && typeof right === "number" && right > 0) {
    return left >= 0 ? left % right : floorModulo(left, right);
  }
  if (typeof left === "bigint" && left > 0n && isInt(right) && right > 0) {
    return normalizeInt(left % widenInt(right));
  }
  return general("%", left, right, isInPlace);
}

function isInt32(value: Value): value is number {
  return typeof value === "number" && (value | 0) === value;
}

export function bitAnd(left: Value, right: Value, isInPlace: boolean): Value {
  return isInt32(left) && isInt32(right) ? left & right : general("&", left, right, isInPlace);
}

export function bitOr(left: Value, right: Value, isInPlace: boolean): Value {
  return isInt32(left) && isInt32(right) ? left | right : general("|", left, right, isInPlace);
}

export function bitXor(left: Value, right: Value, isInPlace: boolean): Value {
  return isInt32(left) && isInt32(right) ? left ^ right : general("^", left, right, isInPlace);
}

function isShortShift(count: Value): count is number {
  return typeof count === "number" && count >= 0 && count < 22;
}

export function shiftLeft(left: Value, right: Value, isInPlace: boolean): Value {
  if (isInt32(left) && isShortShift(right)) return left * (1 << right);
  return general("<<", left, right, isInPlace);
}

export function shiftRight(left: Value, right: Value, isInPlace: boolean): Value {
  if (isInt32(left) && isShortShift(right)) return left >> right;
  return general(">>", left, right, isInPlace);
}

export function power(left: Value, right: Value, isInPlace: boolean): Value {
  if (typeof left === "number" && right === 2) return multiply(left, left, false);
  return general("**", left, right, isInPlace);
}

export function matrixMultiply(left: Value, right: Value, isInPlace: boolean): Value {
  return general("@", left, right, isInPlace);
}

export function negate(operand: Value): Value {
  return typeof operand === "number" ? 0 - operand : unary("-", operand);
}
