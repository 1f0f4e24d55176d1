import {
  callSpecial,
  defineConstructor,
  defineGetters,
  defineMethods,
  hashFloat,
  NotImplemented,
  nativeType,
  PyFloat,
  PyObject,
  type PyType,
  signedHash,
  str,
  toFloat,
  unsupported,
  type Value,
  valueError,
  zeroDivisionError,
} from "../runtime/index.ts";
import { floatRepr, isNegative } from "../text/float-digits.ts";
import { parseFloatText } from "../text/parse-number.ts";
import { floatPower } from "./float-power.ts";
import { compareReals, defineArithmetic, floatOperand } from "./numeric.ts";
import { add, floatToRatio, multiply, rootToFloat } from "./ratio.ts";

export const complexType = nativeType<PyComplex>("complex");

export class PyComplex extends PyObject {
  readonly real: number;
  readonly imag: number;

  constructor(real: number, imag: number, type: PyType = complexType) {
    super(type);
    this.real = real;
    this.imag = imag;
  }
}

const ONE = new PyComplex(1, 0);

function operand(value: Value): PyComplex | undefined {
  if (value instanceof PyComplex) return value;
  const real = floatOperand(value);
  return real === undefined ? undefined : new PyComplex(real, 0);
}

function product(a: PyComplex, b: PyComplex): PyComplex {
  return new PyComplex(a.real * b.real - a.imag * b.imag, a.real * b.imag + a.imag * b.real);
}

/** Scales by the divisor's larger part, which avoids needless overflow. */
function quotient(a: PyComplex, b: PyComplex): PyComplex {
  if (b.real === 0 && b.imag === 0) throw zeroDivisionError("complex division by zero");
  if (Math.abs(b.real) >= Math.abs(b.imag)) {
    const ratio = b.imag / b.real;
    const scale = b.real + b.imag * ratio;
    return new PyComplex((a.real + a.imag * ratio) / scale, (a.imag - a.real * ratio) / scale);
  }
  const ratio = b.real / b.imag;
  const scale = b.real * ratio + b.imag;
  return new PyComplex((a.real * ratio + a.imag) / scale, (a.imag * ratio - a.real) / scale);
}

function magnitude({ real, imag }: PyComplex): number {
  const estimate = Math.hypot(real, imag);
  if (!Number.isFinite(estimate) || estimate === 0) return estimate;
  const [x, y] = [floatToRatio(real), floatToRatio(imag)];
  return rootToFloat(add(multiply(x, x), multiply(y, y)));
}

function wholePower(base: PyComplex, exponent: number): PyComplex {
  let result = ONE;
  let square = base;
  for (let left = Math.abs(exponent); left > 0; left >>= 1) {
    if (left & 1) result = product(result, square);
    square = product(square, square);
  }
  return exponent < 0 ? quotient(ONE, result) : result;
}

export function complexPower(base: PyComplex, { real, imag }: PyComplex): PyComplex {
  const size = magnitude(base);
  if (size === 0 && (real < 0 || imag !== 0)) {
    throw zeroDivisionError("0.0 to a negative or complex power");
  }
  if (imag === 0 && Number.isInteger(real) && Math.abs(real) <= 100) return wholePower(base, real);
  if (size === 0) return new PyComplex(0, 0);
  const angle = Math.atan2(base.imag, base.real);
  const length = floatPower(size, real) / Math.exp(angle * imag);
  const phase = angle * real + imag * Math.log(size);
  return new PyComplex(length * Math.cos(phase), length * Math.sin(phase));
}

function parse(written: string, cls: PyType): PyComplex {
  const text = written
    .trim()
    .replace(/^\((.*)\)$/s, "$1")
    .trim()
    .toLowerCase();
  const cut = text.endsWith("j") ? Math.max(0, text.search(/(?<=[^e])[+-]/)) : text.length;
  const real = cut === 0 && text !== "" ? 0 : parseFloatText(text.slice(0, cut));
  const imag =
    cut === text.length ? 0 : parseFloatText(text.slice(cut, -1).replace(/^[+-]?$/, "$&1"));
  if (real !== undefined && imag !== undefined && !/\s/.test(text))
    return new PyComplex(real, imag, cls);
  throw valueError("complex() arg is a malformed string");
}

function convert(value: Value): PyComplex {
  const converted = callSpecial(value, "__complex__", []);
  return converted instanceof PyComplex ? converted : new PyComplex(toFloat(value), 0);
}

defineConstructor(complexType, "complex(real?, imag?)", (cls, first = 0, second) => {
  if (typeof first === "string" && second === undefined) return parse(first, cls);
  const { real, imag } = convert(first);
  if (second === undefined) return new PyComplex(real, imag, cls);
  const turned = convert(second);
  const imaginary = first instanceof PyComplex ? imag + turned.real : turned.real;
  return new PyComplex(real - turned.imag, imaginary, cls);
});

defineArithmetic(complexType, operand, {
  "+": (a, b) => new PyComplex(a.real + b.real, a.imag + b.imag),
  "-": (a, b) => new PyComplex(a.real - b.real, a.imag - b.imag),
  "*": product,
  "/": quotient,
  "**": complexPower,
});

function show({ real, imag }: PyComplex): string {
  const part = (value: number) => floatRepr(value).replace(/\.0$/, "");
  if (Object.is(real, 0)) return `${part(imag)}j`;
  return `(${part(real)}${isNegative(imag) ? "" : "+"}${part(imag)}j)`;
}

defineMethods(complexType, {
  "__repr__()": show,
  "__format__(format_spec, /)": (self, spec) => {
    if (spec !== "") throw unsupported("a format specification for a complex number");
    return str(self);
  },
  "__eq__(other, /)": (self, other) => {
    if (other instanceof PyComplex) return self.real === other.real && self.imag === other.imag;
    const sign = compareReals(new PyFloat(self.real), other);
    return sign === undefined ? NotImplemented : sign === 0 && self.imag === 0;
  },
  "__hash__()": ({ real, imag }) =>
    signedHash(BigInt(hashFloat(real)) + 1000003n * BigInt(hashFloat(imag))),
  "__bool__()": ({ real, imag }) => real !== 0 || imag !== 0,
  "__neg__()": ({ real, imag }) => new PyComplex(-real, -imag),
  "__pos__()": (self) => self,
  "__complex__()": (self) => self,
  "__abs__()": (self) => new PyFloat(magnitude(self)),
  "conjugate()": ({ real, imag }) => new PyComplex(real, -imag),
});

defineGetters(complexType, {
  real: ({ real }) => new PyFloat(real),
  imag: ({ imag }) => new PyFloat(imag),
});
