/** Exact rational arithmetic, for `fractions`, `statistics`, `timedelta` and correctly rounded sums. */
import { floatToInt, overflowError } from "../runtime/index.ts";
import { decompose, divideHalfEven } from "../text/float-digits.ts";

/** The denominator is positive. */
export type Ratio = readonly [numerator: bigint, denominator: bigint];

export const abs = (value: bigint) => (value < 0n ? -value : value);

export function bitLength(value: bigint): number {
  const hex = abs(value).toString(16);
  return hex.length * 4 + 28 - Math.clz32(Number.parseInt(hex.charAt(0), 16));
}

export function gcd(first: bigint, second: bigint): bigint {
  let [a, b] = [abs(first), abs(second)];
  while (b > 0n) [a, b] = [b, a % b];
  return a;
}

export function integerRoot(value: bigint): bigint {
  if (value < 2n) return value;
  let root = 1n << BigInt((bitLength(value) + 1) >> 1);
  for (let next = (root + value / root) >> 1n; next < root; next = (root + value / root) >> 1n)
    root = next;
  return root;
}

export function reduced(numerator: bigint, denominator: bigint): Ratio {
  const divisor = gcd(numerator, denominator) * (denominator < 0n ? -1n : 1n);
  return [numerator / divisor, denominator / divisor];
}

export const add = ([a, b]: Ratio, [c, d]: Ratio) => reduced(a * d + c * b, b * d);
export const subtract = ([a, b]: Ratio, [c, d]: Ratio) => reduced(a * d - c * b, b * d);
export const multiply = ([a, b]: Ratio, [c, d]: Ratio) => reduced(a * c, b * d);
export const divide = ([a, b]: Ratio, [c, d]: Ratio) => reduced(a * d, b * c);
export const compareRatios = ([a, b]: Ratio, [c, d]: Ratio) => Math.sign(Number(a * d - c * b));

export function floor([numerator, denominator]: Ratio): bigint {
  return numerator / denominator - (numerator % denominator < 0n ? 1n : 0n);
}

/** Ties go to the even integer. */
export function nearest([numerator, denominator]: Ratio): bigint {
  return divideHalfEven(abs(numerator), denominator) * (numerator < 0n ? -1n : 1n);
}

export function timesPowerOfTwo([numerator, denominator]: Ratio, exponent: number): Ratio {
  return exponent < 0
    ? [numerator, denominator << BigInt(-exponent)]
    : [numerator << BigInt(exponent), denominator];
}

export function floatToRatio(value: number): Ratio {
  if (Number.isInteger(value) || !Number.isFinite(value)) return [BigInt(floatToInt(value)), 1n];
  const { mantissa, exponent } = decompose(value);
  return reduced(...timesPowerOfTwo([mantissa, 1n], exponent));
}

/** The nearest float. */
export function ratioToFloat(ratio: Ratio): number {
  let exponent = bitLength(ratio[0]) - bitLength(ratio[1]) - 53;
  const [numerator, denominator] = timesPowerOfTwo(ratio, -exponent);
  if (abs(numerator) >= denominator << 53n) exponent++;
  exponent = Math.max(exponent, -1074);
  const value = Number(nearest(timesPowerOfTwo(ratio, -exponent))) * powerOfTwo(exponent);
  if (!Number.isFinite(value)) throw overflowError("integer division result too large for a float");
  return value;
}

export function powerOfTwo(exponent: number): number {
  if (exponent < -1000) return powerOfTwo(exponent + 1000) * powerOfTwo(-1000);
  return exponent < 0 ? 1 / powerOfTwo(-exponent) : Number(1n << BigInt(exponent));
}

/** The float nearest to a square root. An odd last bit marks an inexact root, so it rounds once. */
export function rootToFloat(ratio: Ratio): number {
  const shift = 60 - ((bitLength(ratio[0]) - bitLength(ratio[1])) >> 1);
  const [numerator, denominator] = timesPowerOfTwo(ratio, 2 * shift);
  const root = integerRoot(numerator / denominator);
  const marked = root * root * denominator === numerator ? root : root | 1n;
  return ratioToFloat(timesPowerOfTwo([marked, 1n], -shift));
}

/** The sum of finite floats, rounded once. */
export function exactSum(values: readonly number[]): number {
  const parts = values.filter((value) => value !== 0).map(decompose);
  const lowest = parts.reduce((least, { exponent }) => Math.min(least, exponent), 0);
  const total = parts.reduce(
    (sum, part) => sum + (part.mantissa << BigInt(part.exponent - lowest)),
    0n,
  );
  return ratioToFloat(timesPowerOfTwo([total, 1n], lowest));
}
