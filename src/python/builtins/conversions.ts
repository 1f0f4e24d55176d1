/** Built-ins that turn a value into text or into another number. */

import {
  binary,
  callMethod,
  callSpecial,
  format,
  lengthOf,
  nativeFunctions,
  PyBytes,
  repr,
  state,
  str,
  strValue,
  toInt,
  toText,
  typeError,
  typeName,
  unary,
  type Value,
  valueError,
} from "../runtime/index.ts";
import { characterOf } from "../text/format-number.ts";
import { escapeNonAscii } from "../text/quoting.ts";
import { bigOperand, modularPower } from "../types/int-arithmetic.ts";

export function ascii(value: Value): string {
  return escapeNonAscii(repr(value));
}

function inRadix(value: Value, radix: number, prefix: string): string {
  return toInt(value).toString(radix).replace(/^-?/, `$&${prefix}`);
}

function ordinal(value: Value): number {
  const text = value instanceof PyBytes ? value.data : strValue(value);
  if (text === undefined) {
    throw typeError(`ord() expected string of length 1, but ${typeName(value)} found`);
  }
  const length = lengthOf(text);
  if (length === 1) return text.codePointAt(0) as number;
  throw typeError(`ord() expected a character, but string of length ${length} found`);
}

function power(base: Value, exponent: Value, modulus: Value = null): Value {
  if (modulus === null) return binary("**", base, exponent);
  const [first, second, third] = [base, exponent, modulus].map(bigOperand);
  if (first === undefined || second === undefined || third === undefined) {
    throw typeError("pow() 3rd argument not allowed unless all arguments are integers");
  }
  return modularPower(first, second, third);
}

function print(values: Value[], sep: Value = null, end: Value = null, file: Value = null): void {
  const separator = sep === null ? " " : toText(sep, "sep");
  const text = values.map(str).join(separator) + (end === null ? "\n" : toText(end, "end"));
  if (file === null) state.print(text);
  else callMethod(file, "write", [text]);
}

export const conversions = nativeFunctions({
  "print(*values, sep?, end?, file?, flush?)": print,
  "repr(object, /)": repr,
  "ascii(object, /)": ascii,
  "format(value, format_spec?, /)": (value, spec = "") =>
    format(value, toText(spec, "format() argument 2")),
  "bin(number, /)": (value) => inRadix(value, 2, "0b"),
  "oct(number, /)": (value) => inRadix(value, 8, "0o"),
  "hex(number, /)": (value) => inRadix(value, 16, "0x"),
  "chr(i, /)": (value) => {
    const code = toInt(value);
    if (code < 0 || code > 0x10ffff) throw valueError("chr() arg not in range(0x110000)");
    return characterOf(code);
  },
  "ord(c, /)": ordinal,
  "abs(x, /)": (value) => (typeof value === "number" ? Math.abs(value) : unary("abs()", value)),
  "divmod(x, y, /)": (left, right) => binary("divmod()", left, right),
  "pow(base, exp, mod?)": power,
  "round(number, ndigits?)": (value, places = null) => {
    const rounded = callSpecial(value, "__round__", places === null ? [] : [places]);
    if (rounded !== undefined) return rounded;
    throw typeError(`type ${typeName(value)} doesn't define __round__ method`);
  },
});
