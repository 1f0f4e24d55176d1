import { unsupported, valueError } from "../../runtime/index.ts";
import { positional } from "../../text/float-digits.ts";
import { layOutDecimal, parseSpec } from "../../text/format-spec.ts";
import { plainNumeral } from "../../text/parse-number.ts";
import { type DecimalNumber, digitCount, rescale, rounded } from "./arithmetic.ts";
import { currentContext, signal } from "./context.ts";

export function parseDecimal(text: string): DecimalNumber {
  const numeral = plainNumeral(text).replaceAll("_", "");
  if (/^[+-]?(?:inf(?:inity)?|s?nan\d*)$/.test(numeral))
    throw unsupported("a Decimal that is infinite or NaN");
  const match = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/.exec(numeral);
  if (!match) throw signal("ConversionSyntax");
  const [, sign, whole, decimals = "", exponent = 0] = match;
  return {
    negative: sign === "-",
    coefficient: BigInt(whole + decimals),
    exponent: Number(exponent) - decimals.length,
  };
}

function plain({ coefficient, exponent }: DecimalNumber): string {
  const digits = coefficient.toString();
  return positional({
    digits,
    point: digits.length + (coefficient === 0n ? Math.min(exponent, 0) : exponent),
  });
}

function exponential(number: DecimalNumber, letter: string, places = 0): string {
  const adjusted = number.exponent + digitCount(number) - 1;
  const digits = number.coefficient.toString().padEnd(places + 1, "0");
  const shown = number.coefficient === 0n ? adjusted + places : adjusted;
  return `${positional({ digits, point: 1 })}${letter}${shown < 0 ? "" : "+"}${shown}`;
}

function general(number: DecimalNumber, letter: string): string {
  const fits = number.exponent <= 0 && number.exponent + digitCount(number) > -6;
  return fits ? plain(number) : exponential(number, letter);
}

export function decimalText(number: DecimalNumber): string {
  return (number.negative ? "-" : "") + general(number, "E");
}

export function formatDecimal(number: DecimalNumber, specText: string): string {
  const spec = parseSpec(specText, "Decimal");
  const { precision, type } = spec;
  const { rounding } = currentContext();
  if (!/^[eEfFgG%]?$/.test(type) || spec.alternate || spec.grouping === "_")
    throw valueError("invalid format string");
  const layOut = (text: string) => layOutDecimal(spec, number.negative, text);
  if (/[fF%]/.test(type)) {
    const scaled = type === "%" ? { ...number, exponent: number.exponent + 2 } : number;
    return layOut(
      plain(precision === undefined ? scaled : rescale(scaled, -precision, rounding)) +
        (type === "%" ? type : ""),
    );
  }
  const letter = /[eg]/.test(type) ? "e" : "E";
  const significant = (count: number) => rounded(number, { precision: count, rounding });
  if (/[eE]/.test(type))
    return layOut(exponential(significant((precision ?? Infinity) + 1), letter, precision));
  return layOut(general(significant(Math.max(precision ?? Infinity, 1)), letter));
}
