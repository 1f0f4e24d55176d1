/** The operators of `int`, on numbers of any size. */

import {
  boolType,
  callSpecial,
  defineOperator,
  defineOrdering,
  type Int,
  intToFloat,
  intType,
  intValue,
  normalizeInt,
  PyFloat,
  PyTuple,
  reserveBytes,
  type Value,
  valueError,
  widenInt,
  zeroDivisionError,
} from "../runtime/index.ts";

import { raiseFloat } from "./float.ts";
import { type Arithmetic, compareReals, defineArithmetic } from "./numeric.ts";
import { abs, bitLength, floor, ratioToFloat } from "./ratio.ts";

export function bigOperand(value: Value): bigint | undefined {
  const int = intValue(value);
  return int === undefined ? undefined : widenInt(int);
}

function quotient(left: bigint, right: bigint): bigint {
  if (right === 0n) throw zeroDivisionError("integer division or modulo by zero");
  return floor(right < 0n ? [-left, -right] : [left, right]);
}

function remainder(left: bigint, right: bigint): bigint {
  if (right === 0n) throw zeroDivisionError("integer modulo by zero");
  const rest = left % right;
  return rest === 0n || rest < 0n === right < 0n ? rest : rest + right;
}

function trueDivide(left: bigint, right: bigint): Value {
  if (right === 0n) throw zeroDivisionError("division by zero");
  const magnitude = left === 0n ? 0 : ratioToFloat([abs(left), abs(right)]);
  return new PyFloat(left < 0n === right < 0n ? magnitude : -magnitude);
}

function power(base: bigint, exponent: bigint): Value {
  if (exponent < 0n) return raiseFloat(intToFloat(base), intToFloat(exponent));
  if (abs(base) <= 1n) return normalizeInt(exponent === 0n ? 1n : base ** (2n - (exponent & 1n)));
  reserveBytes((bitLength(base) * Number(exponent)) / 8);
  return normalizeInt(base ** exponent);
}

function shiftCount(count: bigint): bigint {
  if (count < 0n) throw valueError("negative shift count");
  return count;
}

function inverse(value: bigint, modulus: bigint): bigint {
  let [rest, nextRest, factor, nextFactor] = [value, modulus, 1n, 0n];
  while (nextRest !== 0n) {
    const times = rest / nextRest;
    [rest, nextRest] = [nextRest, rest - times * nextRest];
    [factor, nextFactor] = [nextFactor, factor - times * nextFactor];
  }
  if (rest !== 1n) throw valueError("base is not invertible for the given modulus");
  return factor;
}

export function modularPower(base: bigint, exponent: bigint, modulus: bigint): Int {
  if (modulus === 0n) throw valueError("pow() 3rd argument cannot be 0");
  const size = abs(modulus);
  const factor = exponent < 0n ? inverse(remainder(base, size), size) : base % size;
  let result = 1n;
  for (const bit of abs(exponent).toString(2)) {
    result = (result * result * (bit === "1" ? factor : 1n)) % size;
  }
  return normalizeInt(remainder(result, modulus));
}

export const intOperators: Arithmetic<bigint> = {
  "+": (left, right) => normalizeInt(left + right),
  "-": (left, right) => normalizeInt(left - right),
  "*": (left, right) => normalizeInt(left * right),
  "/": trueDivide,
  "//": (left, right) => normalizeInt(quotient(left, right)),
  "%": (left, right) => normalizeInt(remainder(left, right)),
  "divmod()": (left, right) =>
    new PyTuple([quotient(left, right), remainder(left, right)].map(normalizeInt)),
  "**": power,
  "<<": (left, right) => {
    if (left !== 0n) reserveBytes(Number(right) / 8);
    return normalizeInt(left << shiftCount(right));
  },
  ">>": (left, right) => normalizeInt(left >> shiftCount(right)),
  "&": (left, right) => normalizeInt(left & right),
  "|": (left, right) => normalizeInt(left | right),
  "^": (left, right) => normalizeInt(left ^ right),
};

defineArithmetic(intType, bigOperand, intOperators);
defineOrdering(intType, compareReals);

for (const [name, logic] of [
  ["__and__", (left: boolean, right: boolean) => left && right],
  ["__or__", (left: boolean, right: boolean) => left || right],
  ["__xor__", (left: boolean, right: boolean) => left !== right],
] as const) {
  defineOperator(boolType, name, (self, other) =>
    typeof other === "boolean"
      ? logic(self, other)
      : (callSpecial(Number(self), name, [other]) ?? null),
  );
}
