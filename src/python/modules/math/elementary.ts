/**
 * Elementary functions rounded to the nearest float. V8's are often one bit off the C library's,
 * which nearly always gives the nearest. These work in fixed point, and leave edge cases to V8.
 */
import { decompose } from "../../text/float-digits.ts";
import { integerRoot } from "../../types/ratio.ts";

const PLACES = 140;
const SHIFT = BigInt(PLACES);
const ONE = 1n << SHIFT;
const SCALE = Number(ONE);
/** Fixed point serves magnitudes between `1 / RANGE` and `RANGE`. */
const RANGE = 2 ** 40;

const fixed = (value: number) => BigInt(Math.round(value * SCALE));
const toFloat = (value: bigint) => Number(value) / SCALE;
const times = (a: bigint, b: bigint) => (a * b) >> SHIFT;
const over = (a: bigint, b: bigint) => (a << SHIFT) / b;
const inRange = (value: number) => Math.abs(value) > 1 / RANGE && Math.abs(value) < RANGE;

/** The series x + x³/3 + x⁵/5..., with alternating signs if `sign` is -1. */
function oddSeries(x: bigint, sign: bigint): bigint {
  const step = sign * times(x, x);
  let sum = 0n;
  for (let term = x, n = 1n; term / n !== 0n; term = times(term, step), n += 2n) sum += term / n;
  return sum;
}

const LN2 = 2n * oddSeries(ONE / 3n, 1n);
const HALF_PI = 8n * oddSeries(ONE / 5n, -1n) - 2n * oddSeries(ONE / 239n, -1n);

/** The terms xⁿ/n!, summed apart by n modulo 4. */
function taylorSums(x: bigint): [bigint, bigint, bigint, bigint] {
  const sums: [bigint, bigint, bigint, bigint] = [0n, 0n, 0n, 0n];
  for (let term = ONE, n = 0; term !== 0n; term = times(term, x) / BigInt(++n))
    sums[(n % 4) as 0] += term;
  return sums;
}

function fixedLog(value: number): bigint {
  const exponent = Math.round(Math.log2(value));
  const parts = decompose(value);
  const near1 = parts.mantissa << BigInt(PLACES + parts.exponent - exponent);
  return 2n * oddSeries(over(near1 - ONE, near1 + ONE), 1n) + BigInt(exponent) * LN2;
}

/** For results in the range of normal floats. */
function expOfFixed(x: bigint): number {
  const doublings = x / LN2;
  const mantissa = taylorSums(x - doublings * LN2).reduce((sum, part) => sum + part);
  const scale = Number(1n << (doublings < 0n ? -doublings : doublings));
  return doublings < 0n ? toFloat(mantissa) / scale : toFloat(mantissa) * scale;
}

function sineAndCosine(x: bigint): [bigint, bigint] {
  const quarters = x / HALF_PI;
  const [a, b, c, d] = taylorSums(x - quarters * HALF_PI);
  let [sine, cosine] = [b - d, a - c];
  for (let turn = quarters & 3n; turn > 0n; turn--) [sine, cosine] = [cosine, -sine];
  return [sine, cosine];
}

/** Improves an estimate of the angle of the point (x, y) by one step of Newton's method. */
function refineAngle(estimate: number, y: bigint, x: bigint): number {
  if (!inRange(estimate)) return estimate;
  const [sine, cosine] = sineAndCosine(fixed(estimate));
  return toFloat(fixed(estimate) + over(y * cosine - x * sine, x * cosine + y * sine));
}

const otherLeg = (leg: number) => integerRoot(ONE * ONE - fixed(leg) ** 2n);
const isPositiveFinite = (x: number) => x > 0 && x < Infinity;

export const exp = (x: number) => (Math.abs(x) < 708 ? expOfFixed(fixed(x)) : Math.exp(x));
export const log = (x: number) => (isPositiveFinite(x) ? toFloat(fixedLog(x)) : Math.log(x));
export const log2 = (x: number) =>
  isPositiveFinite(x) ? toFloat(over(fixedLog(x), LN2)) : Math.log2(x);
export const sin = (x: number) => (inRange(x) ? toFloat(sineAndCosine(fixed(x))[0]) : Math.sin(x));
export const cos = (x: number) => (inRange(x) ? toFloat(sineAndCosine(fixed(x))[1]) : Math.cos(x));
export const tan = (x: number) =>
  inRange(x) ? toFloat(over(...sineAndCosine(fixed(x)))) : Math.tan(x);
export const asin = (x: number) =>
  Math.abs(x) < 1 ? refineAngle(Math.asin(x), fixed(x), otherLeg(x)) : Math.asin(x);
export const acos = (x: number) =>
  Math.abs(x) < 1 ? refineAngle(Math.acos(x), otherLeg(x), fixed(x)) : Math.acos(x);

export function atan2(y: number, x: number): number {
  const estimate = Math.atan2(y, x);
  return inRange(y) && inRange(x) ? refineAngle(estimate, fixed(y), fixed(x)) : estimate;
}

/** The C library builds this one from `log` in floats, so it is not always the nearest. */
export function log10(x: number): number {
  if (!isPositiveFinite(x) || x < 1e-300) return Math.log10(x);
  const { mantissa, exponent } = decompose(x);
  const below1 = x < 1 ? 1 : 0;
  const twos = exponent + 52 + below1;
  const rest = log(Number(mantissa) / 2 ** (52 + below1));
  const [log2High, log2Low] = [0.30102999566361177, 3.694239077158931e-13];
  return twos * log2Low + Math.LOG10E * rest + twos * log2High;
}
