/** `template % values`, for `str` and for bytes. */
import {
  call,
  findInt,
  floatToInt,
  getItem,
  type Int,
  intType,
  PyBytes,
  PyFloat,
  PyTuple,
  repr,
  reserveBytes,
  str,
  strValue,
  toFloat,
  toIndex,
  toInt,
  typeError,
  typeName,
  typeOf,
  type Value,
  valueError,
} from "../runtime/index.ts";
import { codePointIndex, codePointLength, codePointOf } from "./code-points.ts";
import { characterOf, formatFloat, formatInteger } from "./format-number.ts";
import { type FormatSpec, formatText, parseSpec } from "./format-spec.ts";
import { escapeNonAscii } from "./quoting.ts";

const DIRECTIVE =
  /%%|%(?:\(((?:[^()]|\([^()]*\))*)\))?([-+ #0]*)(\*|\d*)(?:\.(\*|\d*))?[hlL]?(.?)/gsu;
const TEXT_SPEC = parseSpec("", "str");

function integerFor(value: Value, type: string): Int {
  const int = findInt(value);
  if (int !== undefined) return int;
  if (/[oxX]/.test(type))
    throw typeError(`%${type} format: an integer is required, not ${typeName(value)}`);
  if (value instanceof PyFloat) return floatToInt(value.value);
  if (typeOf(value).lookup("__int__")) return toInt(call(intType, [value]));
  throw typeError(`%${type} format: a real number is required, not ${typeName(value)}`);
}

function textFor(value: Value, type: string, isBytes: boolean): string | undefined {
  const own = isBytes ? (value instanceof PyBytes ? value.data : undefined) : strValue(value);
  if (type === "a" || (type === "r" && isBytes)) return escapeNonAscii(repr(value));
  if (type === "r") return repr(value);
  if (type === "c") {
    if (own !== undefined && codePointLength(own) === 1) return own;
    const code = findInt(value);
    if (code === undefined || (isBytes && code > 0xff)) throw typeError("%c requires int or char");
    return characterOf(code);
  }
  if (!isBytes) return type === "s" ? str(value) : undefined;
  if (type !== "s" && type !== "b") return undefined;
  if (own === undefined)
    throw typeError(`%b requires a bytes-like object, not '${typeName(value)}'`);
  return own;
}

function convert(value: Value, spec: FormatSpec, isBytes: boolean): string | undefined {
  const { type, width, precision } = spec;
  if (/[eEfFgG]/.test(type)) return formatFloat(toFloat(value), spec);
  if (/[diuoxX]/.test(type)) {
    const integerSpec = { ...spec, type: type.replace(/[iu]/, "d"), precision: undefined };
    return formatInteger(integerFor(value, type), integerSpec, precision);
  }
  const text = textFor(value, type, isBytes);
  if (text === undefined) return undefined;
  const align = spec.align === "<" ? "<" : ">";
  return formatText(text, {
    ...TEXT_SPEC,
    align,
    width,
    precision: type === "c" ? undefined : precision,
  });
}

function specFor(
  flags: string,
  width: number,
  precision: number | undefined,
  type: string,
): FormatSpec {
  reserveBytes(Math.abs(width) + (precision ?? 0));
  const isLeft = flags.includes("-") || width < 0;
  const isZeroed = flags.includes("0") && !isLeft;
  return {
    ...TEXT_SPEC,
    fill: isZeroed ? "0" : " ",
    align: isLeft ? "<" : isZeroed ? "=" : ">",
    sign: ["+", " "].find((sign) => flags.includes(sign)) ?? "",
    alternate: flags.includes("#"),
    width: Math.abs(width),
    precision,
    type,
  };
}

export function percentFormat(template: string, values: Value, isBytes = false): string {
  let pending = values instanceof PyTuple ? values.items.toReversed() : [values];
  const isOwnKind = isBytes ? values instanceof PyBytes : strValue(values) !== undefined;
  const isMapping =
    !(values instanceof PyTuple) &&
    !isOwnKind &&
    typeOf(values).lookup("__getitem__") !== undefined;
  const take = () => {
    const value = pending.pop();
    if (value === undefined) throw typeError("not enough arguments for format string");
    return value;
  };
  const count = (text: string) => (text === "*" ? toIndex(take()) : Number(text));
  let length = 0;
  const fill = (
    whole: string,
    key: string | undefined,
    flags: string,
    width: string,
    precision: string | undefined,
    type: string,
    offset: number,
  ) => {
    if (whole === "%%") return "%";
    if (key !== undefined) {
      if (!isMapping) throw typeError("format requires a mapping");
      pending = [getItem(values, isBytes ? new PyBytes(key) : key)];
    }
    const spec = specFor(
      flags,
      count(width),
      precision === undefined ? undefined : Math.max(count(precision), 0),
      type,
    );
    if (type === "") throw valueError("incomplete format");
    const text = convert(take(), spec, isBytes);
    if (text === undefined) {
      const index = codePointIndex(template, offset + whole.length) - 1;
      const shown = /[ -~]/.test(type) ? type : "?";
      throw valueError(
        `unsupported format character '${shown}' (0x${codePointOf(type).toString(16)}) at index ${index}`,
      );
    }
    length += text.length;
    reserveBytes(2 * length);
    return text;
  };
  const result = template.replace(DIRECTIVE, fill);
  if (pending.length > 0 && !isMapping) {
    throw typeError(
      `not all arguments converted during ${isBytes ? "bytes" : "string"} formatting`,
    );
  }
  return result;
}
