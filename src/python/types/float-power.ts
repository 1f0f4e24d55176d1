/**
 * V8's `Math.pow` is often one bit off, where the C library under CPython rounds correctly, so
 * powers are worked out with twice the precision: each number is an unrounded sum of two floats.
 */
import { decompose } from "../text/float-digits.ts";
import { powerOfTwo } from "./ratio.ts";

type Wide = readonly [high: number, low: number];

const LN_2: Wide = [Math.LN2, 2.3190468138462996e-17];
const HALVINGS = 6;

function exactSum(a: number, b: number): Wide {
  const sum = a + b;
  const part = sum - a;
  return [sum, a - (sum - part) + (b - part)];
}

function upperHalf(value: number): number {
  const spread = value * 134217729;
  return spread - (spread - value);
}

function plus(a: Wide, b: Wide): Wide {
  const sum = exactSum(a[0], b[0]);
  return exactSum(sum[0], sum[1] + a[1] + b[1]);
}

function times(a: Wide, b: Wide): Wide {
  const product = a[0] * b[0];
  const aHigh = upperHalf(a[0]);
  const bHigh = upperHalf(b[0]);
  const aLow = a[0] - aHigh;
  const bLow = b[0] - bHigh;
  const error = aHigh * bHigh - product + aHigh * bLow + aLow * bHigh + aLow * bLow;
  return exactSum(product, error + a[0] * b[1] + a[1] * b[0]);
}

function reciprocal(whole: number): Wide {
  const residue = plus([1, 0], times([1 / whole, 0], [-whole, 0]));
  return [1 / whole, residue[0] / whole];
}

const SERIES = [10, 9, 8, 7, 6, 5, 4, 3, 2, 1].map(reciprocal);

/** `e ** x - 1`, for `x` between -1 and 1. */
function growth(x: Wide): Wide {
  const small = times(x, [1 / (1 << HALVINGS), 0]);
  let result: Wide = [0, 0];
  for (const factor of SERIES) result = times(times(small, factor), plus(result, [1, 0]));
  for (let step = 0; step < HALVINGS; step++) result = times(result, plus(result, [2, 0]));
  return result;
}

function logarithm(value: number): Wide {
  const twos = Math.round(Math.log2(value));
  const { mantissa, exponent } = decompose(value);
  const nearOne = Number(mantissa) * powerOfTwo(exponent - twos);
  const guess = Math.log(nearOne);
  const correction = plus(times([nearOne, 0], growth([-guess, 0])), [nearOne - 1, 0]);
  return plus(times(LN_2, [twos, 0]), plus([guess, 0], correction));
}

/** As C's `pow`: NaN for a negative base with a fractional exponent, infinite on overflow. */
export function floatPower(base: number, exponent: number): number {
  if (base === 1 || (base === -1 && Math.abs(exponent) === Number.POSITIVE_INFINITY)) return 1;
  if (exponent === 2) return base * base;
  if (exponent === 0.5 && base > 0) return Math.sqrt(base);
  const estimate = base ** exponent;
  const isOrdinary = Math.abs(estimate) >= 2.3e-308 && Number.isFinite(estimate);
  if (!isOrdinary || exponent === 0 || base === -1) return estimate;
  const power = times(logarithm(Math.abs(base)), [exponent, 0]);
  const twos = Math.round(power[0] / Math.LN2);
  const [nearOne] = plus(growth(plus(power, times(LN_2, [-twos, 0]))), [1, 0]);
  return Math.sign(estimate) * nearOne * 2 * powerOfTwo(twos - 1);
}
