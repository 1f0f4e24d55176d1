/** Reading a value as the JavaScript one that native code needs, with Python's errors. */
import { callSpecial } from "./calls.ts";
import { characters } from "./code-points.ts";
import { overflowError, typeError, valueError } from "./errors.ts";
import {
  type Int,
  intValue,
  listType,
  PyFloat,
  type PyList,
  strValue,
  typeName,
  type Value,
} from "./values.ts";

export function isTruthy(value: Value): boolean {
  if (typeof value === "boolean") return value;
  if (typeof value !== "object") return value !== 0 && value !== "";
  if (value === null) return false;
  if (value.type === listType) return (value as PyList).items.length > 0;
  const verdict = callSpecial(value, "__bool__", []);
  if (typeof verdict === "boolean") return verdict;
  if (verdict !== undefined) {
    throw typeError(`__bool__ should return bool, returned ${typeName(verdict)}`);
  }
  return value.type.lookup("__len__") === undefined || lengthOf(value) > 0;
}

export function lengthOf(value: Value): number {
  if (typeof value === "string") return characters(value).length;
  if (typeof value === "object" && value?.type === listType) return (value as PyList).items.length;
  const reported = callSpecial(value, "__len__", []);
  if (reported === undefined) throw typeError(`object of type '${typeName(value)}' has no len()`);
  const length = toIndex(reported);
  if (length < 0) throw valueError("__len__() should return >= 0");
  return length;
}

/** The integer that `__index__` gives, if the value has one. */
export function findInt(value: Value): Int | undefined {
  return intValue(value) ?? intValue(callSpecial(value, "__index__", []) ?? null);
}

/** An integer of any size; a float is refused. */
export function toInt(value: Value): Int {
  const int = findInt(value);
  if (int !== undefined) return int;
  throw typeError(`'${typeName(value)}' object cannot be interpreted as an integer`);
}

/** An integer to count or index with. */
export function toIndex(value: Value): number {
  const int = toInt(value);
  if (typeof int === "number" || int === BigInt.asIntN(64, int)) return Number(int);
  throw overflowError("cannot fit 'int' into an index-sized integer");
}

export function intToFloat(int: Int): number {
  const float = Number(int);
  if (!Number.isFinite(float)) throw overflowError("int too large to convert to float");
  return float;
}

/** Truncates toward zero. */
export function floatToInt(float: number): Int {
  if (Number.isNaN(float)) throw valueError("cannot convert float NaN to integer");
  if (!Number.isFinite(float)) throw overflowError("cannot convert float infinity to integer");
  const whole = Math.trunc(float) + 0;
  return Number.isSafeInteger(whole) ? whole : BigInt(whole);
}

/** Any real number, as `math` functions take them. */
export function toFloat(value: Value): number {
  if (typeof value === "number") return value;
  const float = value instanceof PyFloat ? value : callSpecial(value, "__float__", []);
  if (float instanceof PyFloat) return float.value;
  const int = findInt(value);
  if (int === undefined) throw typeError(`must be real number, not ${typeName(value)}`);
  return intToFloat(int);
}

/** `subject` starts the error, as in "replace() argument 1" + " must be str, not int". */
export function toText(value: Value, subject = "argument"): string {
  const text = strValue(value);
  if (text !== undefined) return text;
  throw typeError(`${subject} must be str, not ${value === null ? "None" : typeName(value)}`);
}
