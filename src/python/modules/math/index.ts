import {
  intValue,
  nativeFunction,
  nativeFunctions,
  overflowError,
  PyTuple,
  toArray,
  toFloat,
  toIndex,
  type Value,
  valueError,
  zeroDivisionError,
} from "../../runtime/index.ts";
import { decompose, isNegative } from "../../text/float-digits.ts";
import { floatPower } from "../../types/float-power.ts";
import {
  add,
  bitLength,
  divide,
  exactSum,
  floatToRatio,
  multiply,
  nearest,
  ratioToFloat,
  rootToFloat,
  subtract,
  timesPowerOfTwo,
} from "../../types/ratio.ts";
import { float, type Members } from "../declare.ts";
import { acos, asin, atan2, cos, exp, log, log2, log10, sin, tan } from "./elementary.ts";
import { integerFunctions } from "./integers.ts";

const domainError = () => valueError("math domain error");

/** Python raises where C would make a NaN or an infinity out of ordinary arguments. */
function checked(result: number, inputs: number[], canOverflow = true): Value {
  if (Number.isNaN(result) && !inputs.some(Number.isNaN)) throw domainError();
  if (Math.abs(result) === Infinity && inputs.every(Number.isFinite)) {
    throw canOverflow ? overflowError("math range error") : domainError();
  }
  return float(result);
}

function ofOneFloat(table: Record<string, (x: number) => number>, canOverflow: boolean): Members {
  const functions = Object.entries(table).map(([name, apply]) => [
    name,
    nativeFunction(`${name}(x, /)` as "name(x, /)", (value) => {
      const x = toFloat(value);
      return checked(apply(x), [x], canOverflow);
    }),
  ]);
  return Object.fromEntries(functions);
}

/** Takes integers too large for a float as well. */
function logarithm(value: Value, apply: (x: number) => number): number {
  const int = intValue(value);
  if (typeof int === "bigint" && Number(int) === Infinity) {
    const twos = bitLength(int);
    return apply(ratioToFloat(timesPowerOfTwo([int, 1n], -twos))) + apply(2) * twos;
  }
  const x = int === undefined ? toFloat(value) : Number(int);
  if (x <= 0) throw domainError();
  return apply(x);
}

export function preciseSum(values: readonly number[]): number {
  const special = values.filter((value) => !Number.isFinite(value));
  if (special.includes(Infinity) && special.includes(-Infinity))
    throw valueError("-inf + inf in fsum");
  return special.length > 0 ? special.reduce((a, b) => a + b) : exactSum(values);
}

export function norm(coordinates: number[]): number {
  if (!coordinates.every(Number.isFinite)) return coordinates.reduce((a, b) => Math.hypot(a, b), 0);
  const squares = coordinates.map(floatToRatio).map((side) => multiply(side, side));
  return rootToFloat(squares.reduce(add, [0n, 1n]));
}

const isOrdinary = (x: number) => x !== 0 && Number.isFinite(x);
const copySign = (x: number, sign: number) => (isNegative(sign) ? -Math.abs(x) : Math.abs(x));

export const math: Members = {
  pi: float(Math.PI),
  tau: float(2 * Math.PI),
  e: float(Math.E),
  inf: float(Infinity),
  nan: float(Number.NaN),
  ...integerFunctions,
  ...ofOneFloat(
    { exp, exp2: (x) => floatPower(2, x), expm1: Math.expm1, sinh: Math.sinh, cosh: Math.cosh },
    true,
  ),
  ...ofOneFloat(
    {
      sin,
      cos,
      tan,
      asin,
      acos,
      atan: (x) => atan2(x, 1),
      sqrt: Math.sqrt,
      cbrt: Math.cbrt,
      fabs: Math.abs,
      log1p: Math.log1p,
      tanh: Math.tanh,
      asinh: Math.asinh,
      acosh: Math.acosh,
      atanh: Math.atanh,
    },
    false,
  ),
  ...nativeFunctions({
    "degrees(x, /)": (x) => float(toFloat(x) * (180 / Math.PI)),
    "radians(x, /)": (x) => float(toFloat(x) * (Math.PI / 180)),
    "isnan(x, /)": (x) => Number.isNaN(toFloat(x)),
    "isinf(x, /)": (x) => Math.abs(toFloat(x)) === Infinity,
    "isfinite(x, /)": (x) => Number.isFinite(toFloat(x)),
    "copysign(x, y, /)": (x, y) => float(copySign(toFloat(x), toFloat(y))),
    "atan2(y, x, /)": (y, x) => float(atan2(toFloat(y), toFloat(x))),
    "fmod(x, y, /)": (x, y) => checked(toFloat(x) % toFloat(y), [x, y].map(toFloat)),
    "pow(x, y, /)": (x, y) =>
      checked(floatPower(toFloat(x), toFloat(y)), [x, y].map(toFloat), toFloat(x) !== 0),
    "log2(x, /)": (x) => float(logarithm(x, log2)),
    "log10(x, /)": (x) => float(logarithm(x, log10)),
    "log(x, base?, /)": (x, base) => {
      const [above, below] = [logarithm(x, log), base === undefined ? 1 : logarithm(base, log)];
      if (below === 0) throw zeroDivisionError("float division by zero");
      return float(above / below);
    },
    "fsum(seq, /)": (values) => float(preciseSum(toArray(values).map(toFloat))),
    "hypot(*coordinates)": (coordinates) => float(norm(coordinates.map(toFloat))),
    "dist(p, q, /)": (p, q) => {
      const [from, to] = [toArray(p), toArray(q)];
      if (from.length !== to.length)
        throw valueError("both points must have the same number of dimensions");
      return float(norm(from.map((x, at) => toFloat(x) - toFloat(to[at] ?? null))));
    },
    "modf(x, /)": (value) => {
      const x = toFloat(value);
      return new PyTuple(
        [Math.abs(x) === Infinity ? copySign(0, x) : x % 1, Math.trunc(x)].map(float),
      );
    },
    "frexp(x, /)": (value) => {
      const x = toFloat(value);
      if (!isOrdinary(x)) return new PyTuple([float(x), 0]);
      const { mantissa, exponent } = decompose(x);
      return new PyTuple([
        float(Number(mantissa) / 2 ** bitLength(mantissa)),
        exponent + bitLength(mantissa),
      ]);
    },
    "ldexp(x, i, /)": (value, exponent) => {
      const [x, twos] = [toFloat(value), Math.max(-3000, Math.min(3000, toIndex(exponent)))];
      return float(
        isOrdinary(x) ? copySign(ratioToFloat(timesPowerOfTwo(floatToRatio(x), twos)), x) : x,
      );
    },
    "remainder(x, y, /)": (dividend, divisor) => {
      const [x, y] = [toFloat(dividend), toFloat(divisor)];
      if (!isOrdinary(x % y) || !isOrdinary(y)) return checked(x % y, [x, y]);
      const [a, b] = [floatToRatio(x), floatToRatio(y)];
      return float(ratioToFloat(subtract(a, multiply(b, [nearest(divide(a, b)), 1n]))));
    },
    "isclose(a, b, *, rel_tol?, abs_tol?)": (first, second, relTol = float(1e-9), absTol = 0) => {
      const [a, b, relative, absolute] = [
        toFloat(first),
        toFloat(second),
        toFloat(relTol),
        toFloat(absTol),
      ];
      if (relative < 0 || absolute < 0) throw valueError("tolerances must be non-negative");
      if (!Number.isFinite(a) || !Number.isFinite(b)) return a === b;
      return Math.abs(a - b) <= Math.max(relative * Math.max(Math.abs(a), Math.abs(b)), absolute);
    },
  }),
};
