import { intToText, overflowError, valueError } from "../runtime/index.ts";
import {
  fixedNotation,
  floatRepr,
  isNegative,
  positional,
  scientific,
  significantDigits,
} from "./float-digits.ts";
import { type FormatSpec, layOutDecimal, layOutNumber, unknownType } from "./format-spec.ts";

const RADIXES = new Map(Object.entries({ "": 10, d: 10, n: 10, b: 2, o: 8, x: 16, X: 16 }));

export function isFloatType(type: string): boolean {
  return /^[eEfFgG%]$/.test(type);
}

export function characterOf(code: number | bigint): string {
  if (code < 0 || code > 0x10ffff) throw overflowError("%c arg not in range(0x110000)");
  return String.fromCodePoint(Number(code));
}

/** `minDigits` is the precision of `%.3d`, which format specs lack. */
export function formatInteger(value: number | bigint, spec: FormatSpec, minDigits = 0): string {
  const radix = RADIXES.get(spec.type);
  if (!radix && spec.type !== "c") throw unknownType(spec, "int");
  if (spec.precision !== undefined)
    throw valueError("Precision not allowed in integer format specifier");
  if (spec.noNegativeZero)
    throw valueError("Negative zero coercion (z) not allowed in integer format specifier");
  if (!radix) {
    const misfit = spec.sign ? "Sign" : spec.alternate && "Alternate form (#)";
    if (misfit) throw valueError(`${misfit} not allowed with integer format specifier 'c'`);
    return layOutNumber(spec, false, "", "", characterOf(value));
  }
  const magnitude = value < 0 ? -value : value;
  const digits = (radix === 10 ? intToText(magnitude) : magnitude.toString(radix)).padStart(
    minDigits,
    "0",
  );
  const prefix = spec.alternate && radix !== 10 ? `0${spec.type}` : "";
  return layOutNumber(
    spec,
    value < 0,
    prefix,
    spec.type === "X" ? digits.toUpperCase() : digits,
    "",
  );
}

/** Type `g`, or no type, which always shows a point and so turns to exponents one digit sooner. */
function generalNotation(magnitude: number, spec: FormatSpec): string {
  const count = Math.max(spec.precision ?? 6, 1);
  const rounded = significantDigits(magnitude, count);
  const { point } = rounded;
  const digits = spec.alternate ? rounded.digits : rounded.digits.replace(/(?<=.)0+$/, "");
  if (point < -3 || point > (spec.type ? count : count - 1)) return scientific({ digits, point });
  const text = positional({ digits, point });
  return spec.type || text.includes(".") ? text : `${text}.0`;
}

function magnitudeText(magnitude: number, spec: FormatSpec): string {
  const type = spec.type.toLowerCase();
  if (!Number.isFinite(magnitude) || (!type && spec.precision === undefined))
    return floatRepr(magnitude);
  if (type === "f" || type === "%") return fixedNotation(magnitude, spec.precision ?? 6);
  if (type === "e") return scientific(significantDigits(magnitude, (spec.precision ?? 6) + 1));
  return generalNotation(magnitude, spec);
}

export function formatFloat(value: number, spec: FormatSpec): string {
  if (!isFloatType(spec.type) && !/^n?$/.test(spec.type)) throw unknownType(spec, "float");
  const percent = spec.type === "%";
  let text = magnitudeText(Math.abs(percent ? value * 100 : value), spec);
  if (spec.alternate && !text.includes(".")) text = text.replace(/^\d+/, "$&.");
  if (/[EFG]/.test(spec.type)) text = text.toUpperCase();
  return layOutDecimal(spec, isNegative(value), percent ? `${text}%` : text);
}
