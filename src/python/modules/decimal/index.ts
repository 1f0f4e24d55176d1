import {
  type BinaryOperator,
  binaryMethods,
  call,
  defineClassMethods,
  defineConstructor,
  defineDataHooks,
  defineMethods,
  defineOperator,
  intValue,
  NotImplemented,
  nativeType,
  normalizeInt,
  PyFloat,
  PyObject,
  PyTuple,
  type PyType,
  refuseMembers,
  strValue,
  toIndex,
  toText,
  typeError,
  typeName,
  unsupported,
  type Value,
} from "../../runtime/index.ts";
import { isNegative } from "../../text/float-digits.ts";
import { abs, bitLength, floatToRatio, nearest } from "../../types/ratio.ts";
import { resultTuple } from "../collections/named-tuple.ts";
import { byName, float, isAbsent, type Members, type Optional } from "../declare.ts";
import { defineRounding } from "../fractions.ts";
import {
  type DecimalNumber,
  digitCount,
  divideWhole,
  fromInteger,
  MAX_DIGITS,
  negated,
  product,
  quotient,
  rescale,
  rounded,
  squareRoot,
  sum,
  toRatio,
  trimmed,
} from "./arithmetic.ts";
import { contextMembers, currentContext, roundingOf, signal } from "./context.ts";
import { decimalText, formatDecimal, parseDecimal } from "./notation.ts";

export const decimalType = nativeType<Decimal>("decimal.Decimal");
const tupleType = resultTuple("decimal.DecimalTuple", "sign digits exponent");

class Decimal extends PyObject {
  readonly number: DecimalNumber;

  constructor(number: DecimalNumber, type: PyType = decimalType) {
    super(type);
    if (Math.abs(number.exponent) > MAX_DIGITS)
      throw unsupported(`a Decimal exponent beyond ${MAX_DIGITS}`);
    this.number = number;
  }
}

const inContext = (number: DecimalNumber) => new Decimal(rounded(number, currentContext()));

function operandOf(value: Value): DecimalNumber | undefined {
  const int = intValue(value);
  if (int !== undefined) return fromInteger(BigInt(int));
  return value instanceof Decimal ? value.number : undefined;
}

function required(value: Value): DecimalNumber {
  const number = operandOf(value);
  if (!number) throw typeError(`conversion from ${typeName(value)} to Decimal is not supported`);
  return number;
}

function fromFloat(value: number): DecimalNumber {
  if (!Number.isFinite(value)) return parseDecimal(String(value));
  const [numerator, denominator] = floatToRatio(value);
  const places = bitLength(denominator) - 1;
  return {
    negative: isNegative(value),
    coefficient: abs(numerator) * 5n ** BigInt(places),
    exponent: 0 - places,
  };
}

function checkDivisor(
  a: DecimalNumber,
  b: DecimalNumber,
  condition: "DivisionByZero" | "InvalidOperation",
): void {
  if (b.coefficient === 0n) throw signal(a.coefficient === 0n ? "DivisionUndefined" : condition);
}

function wholeAndRest(
  a: DecimalNumber,
  b: DecimalNumber,
  condition: "DivisionByZero" | "InvalidOperation",
): [Decimal, Decimal] {
  checkDivisor(a, b, condition);
  const [whole, rest] = divideWhole(a, b);
  if (digitCount(whole) > currentContext().precision) throw signal("DivisionImpossible");
  return [new Decimal(whole), inContext(rest)];
}

function divided(a: DecimalNumber, b: DecimalNumber): Decimal {
  checkDivisor(a, b, "DivisionByZero");
  return inContext(quotient(a, b, currentContext()));
}

function raised(base: DecimalNumber, exponent: DecimalNumber): Decimal {
  const [times, denominator] = toRatio(exponent);
  if (denominator !== 1n)
    throw unsupported("a Decimal to a fractional power", "Use sqrt(), or float.");
  if (base.coefficient === 0n && times === 0n) throw signal("InvalidOperation");
  if (base.coefficient === 0n && times < 0n) throw unsupported("a Decimal that is infinite");
  const count = abs(times);
  if (digitCount(base) * Number(count) > MAX_DIGITS)
    throw unsupported(`a Decimal power of over ${MAX_DIGITS} digits`);
  const power = {
    negative: base.negative && count % 2n === 1n,
    coefficient: base.coefficient ** count,
    exponent: base.coefficient === 0n ? 0 : base.exponent * Number(count) + 0,
  };
  return times < 0n ? divided(fromInteger(1n), power) : inContext(power);
}

const added = (a: DecimalNumber, b: DecimalNumber) => inContext(sum(a, b, currentContext()));
const plus = (number: DecimalNumber) => added(fromInteger(0n, number.exponent), number);

const OPERATIONS: [BinaryOperator, (a: DecimalNumber, b: DecimalNumber) => Value][] = [
  ["+", added],
  ["-", (a, b) => added(a, negated(b))],
  ["*", (a, b) => inContext(product(a, b))],
  ["/", divided],
  ["//", (a, b) => wholeAndRest(a, b, "DivisionByZero")[0]],
  ["%", (a, b) => wholeAndRest(a, b, "InvalidOperation")[1]],
  ["divmod()", (a, b) => new PyTuple(wholeAndRest(a, b, "InvalidOperation"))],
  ["**", raised],
];

for (const [operator, apply] of OPERATIONS) {
  const { direct, reflected } = binaryMethods[operator];
  defineOperator(decimalType, direct, (self, other) =>
    operandOf(other) ? apply(self.number, required(other)) : NotImplemented,
  );
  defineOperator(decimalType, reflected, (self, other) =>
    operandOf(other) ? apply(required(other), self.number) : NotImplemented,
  );
}

function quantize({ number }: Decimal, exponent: number, rounding?: Value): Decimal {
  const result = rescale(number, exponent, roundingOf(rounding));
  if (digitCount(result) > currentContext().precision) throw signal("InvalidOperation");
  return new Decimal(result);
}

const toIntegral = ({ number }: Decimal, rounding: Optional) =>
  new Decimal(rescale(number, Math.max(number.exponent, 0), roundingOf(rounding)));
const describe = (self: Decimal) => decimalText(self.number);

defineConstructor(decimalType, "Decimal(value?)", (cls, value = 0) => {
  if (value instanceof PyTuple) throw unsupported("making a Decimal from a tuple");
  if (value instanceof PyFloat) return new Decimal(fromFloat(value.value), cls);
  const text = strValue(value);
  return new Decimal(text === undefined ? required(value) : parseDecimal(text), cls);
});
defineClassMethods(decimalType, { "from_float(f, /)": (cls, value) => call(cls, [value]) });
defineRounding(decimalType, (self) => toRatio(self.number));
defineMethods(decimalType, {
  "quantize(exp, rounding?, context!)": (self, model, rounding) =>
    quantize(self, required(model).exponent, rounding),
  "to_integral_value(rounding?)": toIntegral,
  "to_integral(rounding?)": toIntegral,
  "normalize()": (self) => new Decimal(trimmed(inContext(self.number).number, Infinity)),
  "scaleb(other)": ({ number }, places) =>
    inContext({ ...number, exponent: number.exponent + Number(toRatio(required(places))[0]) }),
  "sqrt()": ({ number }) => {
    if (number.negative && number.coefficient > 0n) throw signal("InvalidOperation");
    return new Decimal(squareRoot(number, currentContext()));
  },
  "adjusted()": ({ number }) => number.exponent + digitCount(number) - 1,
  "as_tuple()": ({ number }) =>
    new PyTuple(
      [
        Number(number.negative),
        new PyTuple(Array.from(number.coefficient.toString(), Number)),
        number.exponent,
      ],
      tupleType,
    ),
  "copy_abs()": ({ number }) => new Decimal({ ...number, negative: false }),
  "copy_negate()": ({ number }) => new Decimal(negated(number)),
  "is_zero()": ({ number }) => number.coefficient === 0n,
  "is_signed()": ({ number }) => number.negative,
  "is_finite()": () => true,
  "is_infinite()": () => false,
  "is_nan()": () => false,
  "__pos__()": ({ number }) => plus(number),
  "__neg__()": ({ number }) => plus(negated(number)),
  "__abs__()": ({ number }) => plus({ ...number, negative: false }),
  "__round__(ndigits?)": (self, places) =>
    isAbsent(places)
      ? normalizeInt(nearest(toRatio(self.number)))
      : quantize(self, 0 - toIndex(places)),
  "__float__()": (self) => float(Number(describe(self))),
  "__format__(format_spec, /)": (self, spec) => formatDecimal(self.number, toText(spec)),
  "__str__()": describe,
  "__repr__()": (self) => `Decimal('${describe(self)}')`,
});
refuseMembers(
  decimalType,
  `exp ln log10 logb fma max min max_mag min_mag compare compare_signal compare_total compare_total_mag
  copy_sign remainder_near same_quantum to_eng_string to_integral_exact real imag conjugate canonical
  is_canonical is_normal is_subnormal is_qnan is_snan logical_and logical_or logical_xor logical_invert
  next_minus next_plus next_toward number_class radix rotate shift`,
);
defineDataHooks(decimalType, {
  toJson: describe,
  keep: { save: (self) => [describe(self)], restore: (parts) => call(decimalType, parts) },
});

export const decimal: Members = { ...contextMembers, ...byName(decimalType) };
