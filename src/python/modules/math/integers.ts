import {
  binary,
  callSpecial,
  floatToInt,
  floatType,
  iterate,
  nativeFunctions,
  normalizeInt,
  PyFloat,
  reserveBytes,
  toFloat,
  toInt,
  type Value,
  valueError,
} from "../../runtime/index.ts";
import { abs, gcd, integerRoot } from "../../types/ratio.ts";

const big = (value: Value) => BigInt(toInt(value));

function natural(value: Value, complaint: string): bigint {
  const number = big(value);
  if (number < 0n) throw valueError(complaint);
  return number;
}

/** The product of the `count` integers from `top` downward. Halving keeps the factors balanced. */
function fallingProduct(top: bigint, count: bigint): bigint {
  if (count <= 1n) return count === 1n ? top : 1n;
  if (count > 1000n) reserveBytes((Number(count) * Math.log2(Number(top))) / 8);
  const half = count / 2n;
  return fallingProduct(top, half) * fallingProduct(top - half, count - half);
}

function rounder(method: string, round: (value: number) => number) {
  return (value: Value) =>
    value instanceof PyFloat && value.type === floatType
      ? floatToInt(round(value.value))
      : (callSpecial(value, method, []) ?? floatToInt(round(toFloat(value))));
}

const counts = (n: Value, k: Value) =>
  [
    natural(n, "n must be a non-negative integer"),
    natural(k, "k must be a non-negative integer"),
  ] as const;

export const integerFunctions = nativeFunctions({
  "floor(x, /)": rounder("__floor__", Math.floor),
  "ceil(x, /)": rounder("__ceil__", Math.ceil),
  "trunc(x, /)": rounder("__trunc__", Math.trunc),
  "gcd(*integers)": (integers) => normalizeInt(integers.map(big).reduce(gcd, 0n)),
  "lcm(*integers)": (integers) =>
    normalizeInt(integers.map(big).reduce((a, b) => a && b && abs(a * b) / gcd(a, b), 1n)),
  "isqrt(n, /)": (n) =>
    normalizeInt(integerRoot(natural(n, "isqrt() argument must be nonnegative"))),
  "factorial(n, /)": (value) => {
    const n = natural(value, "factorial() not defined for negative values");
    return normalizeInt(fallingProduct(n, n));
  },
  "perm(n, k?, /)": (total, chosen) => {
    const [n, k] = counts(total, chosen ?? total);
    return k > n ? 0 : normalizeInt(fallingProduct(n, k));
  },
  "comb(n, k, /)": (total, chosen) => {
    const [n, k] = counts(total, chosen);
    const fewer = 2n * k < n ? k : n - k;
    return k > n ? 0 : normalizeInt(fallingProduct(n, fewer) / fallingProduct(fewer, fewer));
  },
  "prod(iterable, /, *, start?)": (iterable, start = 1) => {
    let product: Value = start;
    for (const factor of iterate(iterable)) product = binary("*", product, factor);
    return product;
  },
});
