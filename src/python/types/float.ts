import {
  defineConstructor,
  defineGetters,
  defineMethods,
  defineOrdering,
  defineStaticMethods,
  exceptions,
  floatToInt,
  floatType,
  hashFloat,
  identityOf,
  normalizeInt,
  overflowError,
  PyBytes,
  PyFloat,
  PyTuple,
  pyError,
  repr,
  strValue,
  toFloat,
  toInt,
  typeError,
  typeName,
  typeOf,
  unsupported,
  type Value,
  valueError,
  zeroDivisionError,
} from "../runtime/index.ts";
import { decompose, floatRepr, isNegative, roundFloat } from "../text/float-digits.ts";
import { parseFloatText } from "../text/parse-number.ts";
import { complexPower, PyComplex } from "./complex.ts";
import { floatPower } from "./float-power.ts";
import {
  compareReals,
  defineArithmetic,
  floatOperand,
  floorModulo,
  floorQuotient,
} from "./numeric.ts";
import { floatToRatio } from "./ratio.ts";

const float = (value: number) => new PyFloat(value);

/** The text of a `str` or of bytes, which `int` and `float` both read. */
export function numeralOf(value: Value): string | undefined {
  return value instanceof PyBytes ? value.data : strValue(value);
}

function convert(value: Value): number {
  const text = numeralOf(value);
  if (text !== undefined) {
    const parsed = parseFloatText(text);
    if (parsed === undefined) throw valueError(`could not convert string to float: ${repr(value)}`);
    return parsed;
  }
  if (typeOf(value).lookup("__float__") || typeOf(value).lookup("__index__")) return toFloat(value);
  throw typeError(`float() argument must be a string or a real number, not '${typeName(value)}'`);
}

defineConstructor(floatType, "float(x?, /)", (cls, value = 0) => new PyFloat(convert(value), cls));

export function raiseFloat(base: number, exponent: number): Value {
  const areFinite = Number.isFinite(base) && Number.isFinite(exponent);
  if (areFinite && base === 0 && exponent < 0) {
    throw zeroDivisionError("0.0 cannot be raised to a negative power");
  }
  if (areFinite && base < 0 && !Number.isInteger(exponent)) {
    return complexPower(new PyComplex(base, 0), new PyComplex(exponent, 0));
  }
  const result = floatPower(base, exponent);
  if (!areFinite || Number.isFinite(result)) return float(result);
  throw pyError(exceptions.OverflowError, 34, "Numerical result out of range");
}

function divisor(value: number, message: string): number {
  if (value === 0) throw zeroDivisionError(message);
  return value;
}

defineArithmetic(floatType, floatOperand, {
  "+": (left, right) => float(left + right),
  "-": (left, right) => float(left - right),
  "*": (left, right) => float(left * right),
  "/": (left, right) => float(left / divisor(right, "float division by zero")),
  "//": (left, right) => float(floorQuotient(left, divisor(right, "float floor division by zero"))),
  "%": (left, right) => float(floorModulo(left, divisor(right, "float modulo"))),
  "**": raiseFloat,
  "divmod()": (left, right) => {
    const quotient = floorQuotient(left, divisor(right, "float divmod()"));
    return new PyTuple([float(quotient), float(floorModulo(left, right))]);
  },
});

defineOrdering(floatType, compareReals);

function roundHalfEven(value: number): number {
  const nearest = Math.round(value);
  return nearest - value === 0.5 && nearest % 2 !== 0 ? nearest - 1 : nearest;
}

function hexadecimal(value: number): string {
  if (!Number.isFinite(value)) return floatRepr(value);
  const sign = isNegative(value) ? "-" : "";
  if (value === 0) return `${sign}0x0.0p+0`;
  const { mantissa, exponent } = decompose(Math.abs(value));
  const digits = mantissa.toString(16).padStart(14, "0");
  return `${sign}0x${digits[0]}.${digits.slice(1)}p${exponent < -52 ? "" : "+"}${exponent + 52}`;
}

defineMethods(floatType, {
  "__repr__()": ({ value }) => floatRepr(value),
  "__hash__()": (self) => (Number.isNaN(self.value) ? identityOf(self) : hashFloat(self.value)),
  "__bool__()": ({ value }) => value !== 0,
  "__neg__()": ({ value }) => float(-value),
  "__pos__()": ({ value }) => float(value),
  "__abs__()": ({ value }) => float(Math.abs(value)),
  "__float__()": ({ value }) => float(value),
  "__int__()": ({ value }) => floatToInt(value),
  "__trunc__()": ({ value }) => floatToInt(value),
  "__floor__()": ({ value }) => floatToInt(Math.floor(value)),
  "__ceil__()": ({ value }) => floatToInt(Math.ceil(value)),
  "__round__(ndigits?, /)": ({ value }, places = null) => {
    if (places === null) return floatToInt(roundHalfEven(value));
    const rounded = roundFloat(value, Number(toInt(places)));
    if (Number.isFinite(rounded) || !Number.isFinite(value)) return float(rounded);
    throw overflowError("rounded value too large to represent");
  },
  "conjugate()": ({ value }) => float(value),
  "is_integer()": ({ value }) => Number.isInteger(value),
  "as_integer_ratio()": ({ value }) => new PyTuple(floatToRatio(value).map(normalizeInt)),
  "hex()": ({ value }) => hexadecimal(value),
});

defineGetters(floatType, { real: ({ value }) => float(value), imag: () => float(0) });

defineStaticMethods(floatType, {
  "fromhex(string, /)": () => {
    throw unsupported("float.fromhex");
  },
});
