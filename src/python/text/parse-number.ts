/** What `int()` and `float()` read. Each returns `undefined` for text that is no such number. */
import { codePointOf, isAscii } from "./code-points.ts";
import { trimEnd, trimStart } from "./search.ts";
import { isAsciiSpace, isSpace } from "./whitespace.ts";

const PREFIXES = new Map([
  [2, "0b"],
  [8, "0o"],
  [16, "0x"],
]);
const FLOAT = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/;

/** Unicode lays out every script's decimal digits in runs of ten, from zero. */
export function decimalValue(digit: string): number {
  const code = codePointOf(digit);
  let zero = code;
  while (/\p{Nd}/u.test(String.fromCodePoint(zero - 1))) zero--;
  return (code - zero) % 10;
}

/** Trimmed and in lower case, with ASCII digits. */
export function plainNumeral(text: string): string {
  const ascii = isAscii(text)
    ? text
    : text.replace(/[\x80-\u{10ffff}]/gu, (other) => {
        if (isSpace(codePointOf(other))) return " ";
        return /\p{Nd}/u.test(other) ? String(decimalValue(other)) : "?";
      });
  return trimEnd(trimStart(ascii, isAsciiSpace), isAsciiSpace).toLowerCase();
}

/** `base` is 2 to 36, or 0 to go by the prefix. */
export function parseInteger(text: string, base: number): bigint | undefined {
  const numeral = plainNumeral(text);
  let digits = numeral.replace(/^[+-]/, "");
  const radix = base || ([...PREFIXES].find(([, prefix]) => digits.startsWith(prefix))?.[0] ?? 10);
  const prefix = PREFIXES.get(radix);
  if (prefix && digits.startsWith(prefix)) digits = digits.slice(2).replace(/^_/, "");
  digits = digits.replace(/(?<=[^_])_(?=[^_])/g, "");
  if (base === 0 && radix === 10 && /^0+[1-9]/.test(digits)) return undefined;
  const magnitude = digitsValue(digits, radix);
  return magnitude !== undefined && numeral.startsWith("-") ? -magnitude : magnitude;
}

function digitsValue(digits: string, radix: number): bigint | undefined {
  if (digits === "" || [...digits].some((digit) => Number.isNaN(Number.parseInt(digit, radix)))) {
    return undefined;
  }
  const prefix = radix === 10 ? "" : PREFIXES.get(radix);
  if (prefix !== undefined) return BigInt(prefix + digits);
  return [...digits].reduce(
    (total, digit) => total * BigInt(radix) + BigInt(Number.parseInt(digit, radix)),
    0n,
  );
}

export function parseFloatText(text: string): number | undefined {
  const numeral = plainNumeral(text).replace(/(?<=\d)_(?=\d)/g, "");
  if (FLOAT.test(numeral)) return Number(numeral);
  if (/^[+-]?inf(?:inity)?$/.test(numeral)) return numeral.startsWith("-") ? -Infinity : Infinity;
  return /^[+-]?nan$/.test(numeral) ? Number.NaN : undefined;
}
