/** Decimal digits of floats, rounded from their exact binary value with ties to even, as C does. */

/** `0.digits` times ten to the power `point`. */
export interface Digits {
  readonly digits: string;
  readonly point: number;
}

/** No float has a non-zero decimal digit further than this from its point or its first digit. */
const LAST_PLACE = 1100;

const bits = new DataView(new ArrayBuffer(8));

/** A finite float as `mantissa * 2 ** exponent`. */
export function decompose(value: number): { mantissa: bigint; exponent: number } {
  bits.setFloat64(0, value);
  const biased = (bits.getUint16(0) >> 4) & 0x7ff;
  const fraction = BigInt.asUintN(52, bits.getBigUint64(0));
  const magnitude = biased === 0 ? fraction : fraction | (1n << 52n);
  return { mantissa: value < 0 ? -magnitude : magnitude, exponent: Math.max(biased, 1) - 1075 };
}

/** Both operands are positive. */
export function divideHalfEven(numerator: bigint, denominator: bigint): bigint {
  const quotient = numerator / denominator;
  const twiceRest = (numerator % denominator) * 2n;
  const up = twiceRest > denominator || (twiceRest === denominator && quotient % 2n === 1n);
  return up ? quotient + 1n : quotient;
}

/** The digits of the integer nearest to `magnitude * 10 ** places`. */
function scaled(magnitude: number, places: number): string {
  if (places > LAST_PLACE) return scaled(magnitude, LAST_PLACE) + "0".repeat(places - LAST_PLACE);
  const { mantissa, exponent } = decompose(magnitude);
  const numerator =
    (mantissa << BigInt(Math.max(exponent, 0))) * 10n ** BigInt(Math.max(places, 0));
  const denominator = (1n << BigInt(Math.max(-exponent, 0))) * 10n ** BigInt(Math.max(-places, 0));
  return divideHalfEven(numerator, denominator).toString();
}

function fromExponential(text: string): Digits {
  const [mantissa = "", exponent] = text.split("e");
  return { digits: mantissa.replace(".", ""), point: Number(exponent) + 1 };
}

/** The fewest digits that read back as the same float. */
function shortestDigits(magnitude: number): Digits {
  return fromExponential(magnitude.toExponential());
}

export function significantDigits(magnitude: number, count: number): Digits {
  if (magnitude === 0) return { digits: "0".repeat(count), point: 1 };
  const { point } = fromExponential(magnitude.toExponential(100));
  const digits = scaled(magnitude, count - point);
  return { digits: digits.slice(0, count), point: point + digits.length - count };
}

export function fixedNotation(magnitude: number, places: number): string {
  // toFixed is exact but for ties, and only a multiple of 2 ** -(places + 1) can be one.
  if (places <= 100 && magnitude < 1e21 && !Number.isInteger(magnitude * 2 ** (places + 1))) {
    return magnitude.toFixed(places);
  }
  const digits = scaled(magnitude, places).padStart(places + 1, "0");
  return positional({ digits, point: digits.length - places });
}

export function positional({ digits, point }: Digits): string {
  if (point <= 0) return `0.${"0".repeat(-point)}${digits}`;
  if (point >= digits.length) return digits.padEnd(point, "0");
  return `${digits.slice(0, point)}.${digits.slice(point)}`;
}

export function scientific({ digits, point }: Digits): string {
  const exponent = String(Math.abs(point - 1)).padStart(2, "0");
  return `${positional({ digits, point: 1 })}e${point < 1 ? "-" : "+"}${exponent}`;
}

export function isNegative(value: number): boolean {
  return value < 0 || Object.is(value, -0);
}

export function floatRepr(value: number): string {
  const magnitude = Math.abs(value);
  if (magnitude >= 1e-4 && magnitude < 1e16) {
    return Number.isInteger(value) ? `${value}.0` : String(value);
  }
  if (Number.isNaN(value)) return "nan";
  const sign = isNegative(value) ? "-" : "";
  if (magnitude === 0) return `${sign}0.0`;
  return sign + (magnitude === Infinity ? "inf" : scientific(shortestDigits(magnitude)));
}

/** `round(value, places)`. The result is infinite when rounding overflows. */
export function roundFloat(value: number, places: number): number {
  if (!Number.isFinite(value) || places > LAST_PLACE) return value;
  if (places < -LAST_PLACE) return 0 * value;
  const magnitude = Math.abs(value);
  const text =
    places >= 0 ? fixedNotation(magnitude, places) : `${scaled(magnitude, places)}e${-places}`;
  return isNegative(value) ? -Number(text) : Number(text);
}
