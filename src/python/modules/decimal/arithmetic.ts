/** Finite decimal numbers, by the General Decimal Arithmetic specification. */
import { unsupported } from "../../runtime/index.ts";
import { abs, integerRoot, type Ratio, reduced } from "../../types/ratio.ts";

/** `coefficient * 10 ** exponent`. The sign stands apart because zero has one too. */
export interface DecimalNumber {
  readonly negative: boolean;
  readonly coefficient: bigint;
  readonly exponent: number;
}

export interface Context {
  precision: number;
  rounding: Rounding;
}

/** For a number that loses digits: whether its size goes up. `half` compares the loss with one half. */
export const ROUNDINGS = {
  ROUND_UP: () => true,
  ROUND_DOWN: () => false,
  ROUND_CEILING: (_half, _kept, negative) => !negative,
  ROUND_FLOOR: (_half, _kept, negative) => negative,
  ROUND_HALF_UP: (half) => half >= 0n,
  ROUND_HALF_DOWN: (half) => half > 0n,
  ROUND_HALF_EVEN: (half, kept) => half > 0n || (half === 0n && kept % 2n === 1n),
  ROUND_05UP: (_half, kept) => kept % 5n === 0n,
} satisfies Record<string, (half: bigint, kept: bigint, negative: boolean) => boolean>;

export type Rounding = keyof typeof ROUNDINGS;

export const MAX_DIGITS = 100_000;

function powerOfTen(exponent: number): bigint {
  if (exponent > MAX_DIGITS) throw unsupported(`a Decimal that spans over ${MAX_DIGITS} digits`);
  return 10n ** BigInt(exponent);
}

export const digitCount = ({ coefficient }: DecimalNumber) => coefficient.toString().length;
const signed = ({ negative, coefficient }: DecimalNumber) =>
  negative ? -coefficient : coefficient;
export const negated = (number: DecimalNumber) => ({ ...number, negative: !number.negative });
export const fromInteger = (value: bigint, exponent = 0) => ({
  negative: value < 0n,
  coefficient: abs(value),
  exponent,
});

export function toRatio(number: DecimalNumber): Ratio {
  const { exponent } = number;
  return exponent < 0
    ? reduced(signed(number), powerOfTen(-exponent))
    : [signed(number) * powerOfTen(exponent), 1n];
}

export function rescale(
  number: DecimalNumber,
  exponent: number,
  rounding: Rounding = "ROUND_DOWN",
): DecimalNumber {
  const { negative, coefficient } = number;
  const unit = powerOfTen(Math.abs(exponent - number.exponent));
  if (exponent <= number.exponent) return { negative, coefficient: coefficient * unit, exponent };
  const [kept, lost] = [coefficient / unit, coefficient % unit];
  const up = lost > 0n && ROUNDINGS[rounding](2n * lost - unit, kept, negative);
  return { negative, coefficient: up ? kept + 1n : kept, exponent };
}

export function rounded(number: DecimalNumber, context: Context): DecimalNumber {
  const excess = digitCount(number) - context.precision;
  return excess <= 0
    ? number
    : rounded(rescale(number, number.exponent + excess, context.rounding), context);
}

/** Drops trailing zeros until the exponent is `ideal`. */
export function trimmed(number: DecimalNumber, ideal: number): DecimalNumber {
  let { coefficient, exponent } = number;
  if (coefficient === 0n) return { ...number, exponent: Number.isFinite(ideal) ? ideal : 0 };
  for (; exponent < ideal && coefficient % 10n === 0n; exponent++) coefficient /= 10n;
  return { ...number, coefficient, exponent };
}

export function sum(a: DecimalNumber, b: DecimalNumber, { rounding }: Context): DecimalNumber {
  const exponent = Math.min(a.exponent, b.exponent);
  const total = signed(rescale(a, exponent)) + signed(rescale(b, exponent));
  const zeroIsNegative = a.negative === b.negative ? a.negative : rounding === "ROUND_FLOOR";
  return {
    negative: total === 0n ? zeroIsNegative : total < 0n,
    coefficient: abs(total),
    exponent,
  };
}

export function product(a: DecimalNumber, b: DecimalNumber): DecimalNumber {
  return {
    negative: a.negative !== b.negative,
    coefficient: a.coefficient * b.coefficient,
    exponent: a.exponent + b.exponent,
  };
}

/** A truncated result gets one more digit, not zero, so that rounding sees that it was inexact. */
function settled(number: DecimalNumber, isExact: boolean, ideal: number): DecimalNumber {
  if (isExact) return trimmed(number, ideal);
  return { ...number, coefficient: number.coefficient * 10n + 1n, exponent: number.exponent - 1 };
}

export function quotient(
  a: DecimalNumber,
  b: DecimalNumber,
  { precision }: Context,
): DecimalNumber {
  const [shift, ideal] = [precision + digitCount(b) + 1, a.exponent - b.exponent];
  const scaled = a.coefficient * powerOfTen(shift);
  const number = {
    negative: a.negative !== b.negative,
    coefficient: scaled / b.coefficient,
    exponent: ideal - shift,
  };
  return settled(number, scaled % b.coefficient === 0n, ideal);
}

/** Truncates toward zero, unlike `int` and `float`. */
export function divideWhole(a: DecimalNumber, b: DecimalNumber): [DecimalNumber, DecimalNumber] {
  const exponent = Math.min(a.exponent, b.exponent);
  const [top, bottom] = [rescale(a, exponent).coefficient, rescale(b, exponent).coefficient];
  return [
    { negative: a.negative !== b.negative, coefficient: top / bottom, exponent: 0 },
    { negative: a.negative, coefficient: top % bottom, exponent },
  ];
}

export function squareRoot(number: DecimalNumber, { precision }: Context): DecimalNumber {
  const ideal = Math.floor(number.exponent / 2);
  const exponent = ideal - precision - 1;
  const square = rescale(number, 2 * exponent).coefficient;
  const root = integerRoot(square);
  const exact = settled({ ...number, coefficient: root, exponent }, root * root === square, ideal);
  return rounded(exact, { precision, rounding: "ROUND_HALF_EVEN" });
}
