import { collectBytes } from "../text/bytes-methods.ts";
import { toBuffer } from "../text/codecs.ts";
import { parseInteger } from "../text/parse-number.ts";
import { numeralOf } from "./float.ts";
import "./int-arithmetic.ts";
import {
  boolType,
  call,
  callSpecial,
  defineClassMethods,
  defineConstructor,
  defineGetters,
  defineMethods,
  findInt,
  hashOf,
  type Int,
  intToFloat,
  intToText,
  intType,
  isTruthy,
  MAX_INT_DIGITS,
  normalizeInt,
  overflowError,
  PyBoxed,
  PyBytes,
  PyFloat,
  PyTuple,
  repr,
  reserveBytes,
  toIndex,
  toInt,
  typeError,
  typeName,
  type Value,
  valueError,
} from "../runtime/index.ts";
import { abs, bitLength, nearest } from "./ratio.ts";

const SHORT_DECIMAL = /^\d{1,15}$/;

function parse(source: Value, text: string, base: number): Int {
  if (base === 10 && SHORT_DECIMAL.test(text)) return Number(text);
  if (base !== 0 && (base < 2 || base > 36))
    throw valueError("int() base must be >= 2 and <= 36, or 0");
  const digits = text.replace(/[\s_+-]/g, "").length;
  if (digits > MAX_INT_DIGITS && (base & (base - 1)) !== 0) {
    throw valueError(
      `Exceeds the limit (${MAX_INT_DIGITS} digits) for integer string conversion: value has ${digits} digits; use sys.set_int_max_str_digits() to increase the limit`,
    );
  }
  const parsed = parseInteger(text, base);
  if (parsed !== undefined) return normalizeInt(parsed);
  throw valueError(`invalid literal for int() with base ${base}: ${repr(source).slice(0, 200)}`);
}

function convert(value: Value, base: Value | undefined): Int {
  const text = numeralOf(value);
  if (text !== undefined) return parse(value, text, base === undefined ? 10 : toIndex(base));
  if (base !== undefined) throw typeError("int() can't convert non-string with explicit base");
  const int = findInt(
    callSpecial(value, "__int__", []) ?? callSpecial(value, "__trunc__", []) ?? value,
  );
  if (int !== undefined) return int;
  throw typeError(
    `int() argument must be a string, a bytes-like object or a real number, not '${typeName(value)}'`,
  );
}

defineConstructor(intType, "int(x?, /, base?)", (cls, value = 0, base) => {
  const int = convert(value, base);
  return cls === intType ? int : new PyBoxed(int, cls);
});

const plain = (self: Int | boolean): Int => (typeof self === "boolean" ? Number(self) : self);

function round(self: Int | boolean, places: Value = null): Int {
  const zeros = places === null ? 0 : -Number(toInt(places));
  if (zeros <= 0) return plain(self);
  if (zeros > bitLength(BigInt(self))) return 0;
  const unit = 10n ** BigInt(zeros);
  return normalizeInt(nearest([BigInt(self), unit]) * unit);
}

function inOrder(bytes: Buffer, order: Value): Buffer {
  if (order === "big") return bytes;
  if (order === "little") return bytes.reverse();
  throw valueError("byteorder must be either 'little' or 'big'");
}

function toBytes(value: bigint, length: number, isSigned: boolean): Buffer {
  if (length < 0) throw valueError("length argument must be non-negative");
  if (value < 0n && !isSigned) throw overflowError("can't convert negative int to unsigned");
  reserveBytes(length * 2);
  const bits = BigInt.asUintN(length * 8, value);
  if ((isSigned ? BigInt.asIntN(length * 8, bits) : bits) !== value) {
    throw overflowError("int too big to convert");
  }
  return Buffer.from(bits.toString(16).padStart(length * 2, "0"), "hex");
}

for (const name of "__pos__ __int__ __index__ __trunc__ __floor__ __ceil__ conjugate".split(" ")) {
  defineMethods(intType, { [`${name}()` as "name()"]: plain });
}

defineMethods(intType, {
  "__repr__()": (self) => intToText(plain(self)),
  "__hash__()": (self) => hashOf(self),
  "__bool__()": (self) => plain(self) !== 0,
  "__neg__()": (self) => normalizeInt(-BigInt(self)),
  "__abs__()": (self) => (typeof self === "bigint" ? abs(self) : Math.abs(Number(self))),
  "__invert__()": (self) => normalizeInt(~BigInt(self)),
  "__float__()": (self) => new PyFloat(intToFloat(plain(self))),
  "__round__(ndigits?, /)": round,
  "bit_length()": (self) => (plain(self) === 0 ? 0 : abs(BigInt(self)).toString(2).length),
  "bit_count()": (self) => abs(BigInt(self)).toString(2).replaceAll("0", "").length,
  "as_integer_ratio()": (self) => new PyTuple([plain(self), 1]),
  "to_bytes(length?, byteorder?, *, signed?)": (
    self,
    length = 1,
    order = "big",
    signed = false,
  ) => {
    const bytes = toBytes(BigInt(self), toIndex(length), isTruthy(signed));
    return new PyBytes(inOrder(bytes, order).toString("latin1"));
  },
});

defineClassMethods(intType, {
  "from_bytes(bytes, byteorder?, *, signed?)": (cls, source, order = "big", signed = false) => {
    const bytes = inOrder(toBuffer(collectBytes(source)), order);
    const bits = BigInt(`0x0${bytes.toString("hex")}`);
    return call(cls, [
      normalizeInt(isTruthy(signed) ? BigInt.asIntN(bytes.length * 8, bits) : bits),
    ]);
  },
});

defineGetters(intType, { real: plain, imag: () => 0, numerator: plain, denominator: () => 1 });

defineConstructor(boolType, "bool(x?, /)", (_cls, value = false) => isTruthy(value));
defineMethods(boolType, { "__repr__()": (self) => (self ? "True" : "False") });
