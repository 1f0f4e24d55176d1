import {
  type BinaryOperator,
  binary,
  binaryMethods,
  call,
  callMethod,
  defineClassMethods,
  defineConstructor,
  defineDataHooks,
  defineGetters,
  defineMethods,
  defineOperator,
  defineOrdering,
  intToText,
  intValue,
  NotImplemented,
  nativeType,
  normalizeInt,
  PyFloat,
  PyObject,
  PyTuple,
  type PyType,
  repr,
  reserveBytes,
  signedHash,
  strValue,
  toArray,
  toIndex,
  toInt,
  typeError,
  typeOf,
  type Value,
  valueError,
  zeroDivisionError,
} from "../runtime/index.ts";
import { plainNumeral } from "../text/parse-number.ts";
import {
  abs,
  add,
  bitLength,
  compareRatios,
  divide,
  floor,
  multiply,
  nearest,
  type Ratio,
  ratioToFloat,
  reduced,
  subtract,
} from "../types/ratio.ts";
import { byName, float, isAbsent, type Members } from "./declare.ts";

export const fractionType = nativeType<Fraction>("fractions.Fraction");

class Fraction extends PyObject {
  readonly ratio: Ratio;

  constructor([numerator, denominator]: Ratio, type: PyType = fractionType) {
    super(type);
    if (denominator === 0n) throw zeroDivisionError(`Fraction(${numerator}, 0)`);
    this.ratio = reduced(numerator, denominator);
  }
}

function rationalValue(value: Value): Ratio | undefined {
  const int = intValue(value);
  if (int !== undefined) return [BigInt(int), 1n];
  return value instanceof Fraction ? value.ratio : undefined;
}

/** The exact value of any finite real number. */
export function exactValue(value: Value): Ratio | undefined {
  const rational = rationalValue(value);
  if (rational || !typeOf(value).lookup("as_integer_ratio")) return rational;
  const [numerator = 0, denominator = 1] = toArray(callMethod(value, "as_integer_ratio", [])).map(
    toInt,
  );
  return [BigInt(numerator), BigInt(denominator)];
}

/** Orders a ratio against any real number, infinities and NaN included. */
function orderAgainst(ratio: Ratio, other: Value): number | undefined {
  if (other instanceof PyFloat && !Number.isFinite(other.value)) return -other.value;
  const exact = exactValue(other);
  return exact && compareRatios(ratio, exact);
}

/** The hash that every kind of number with this value has. */
function hashRatio([numerator, denominator]: Ratio): Value {
  const modulus = 2n ** 61n - 1n;
  let inverse = 1n;
  for (const bit of (modulus - 2n).toString(2))
    inverse = (inverse * inverse * (bit === "1" ? denominator : 1n)) % modulus;
  return signedHash((numerator * inverse) % modulus);
}

function raised([numerator, denominator]: Ratio, exponent: bigint): Ratio {
  reserveBytes(
    (Math.max(bitLength(numerator), bitLength(denominator)) - 1) * Number(abs(exponent)),
  );
  return exponent < 0n
    ? [denominator ** -exponent, numerator ** -exponent]
    : [numerator ** exponent, denominator ** exponent];
}

const timesPowerOfTen = (ratio: Ratio, exponent: number) =>
  multiply(ratio, raised([10n, 1n], BigInt(exponent)));

function parse(text: string): Ratio {
  const numeral = plainNumeral(text).replace(/(?<=\d)_(?=\d)/g, "");
  const match = /^([+-]?)(?=\.?\d)(\d*)(?:\/(\d+)|(?:\.(\d*))?(?:e([+-]?\d+))?)$/.exec(numeral);
  if (!match) throw valueError(`Invalid literal for Fraction: ${repr(text)}`);
  const [, sign, whole, denominator, decimals = "", exponent = 0] = match;
  const numerator = BigInt(`${sign}0${whole}${decimals}`);
  return denominator
    ? [numerator, BigInt(denominator)]
    : timesPowerOfTen([numerator, 1n], Number(exponent) - decimals.length);
}

function quotient(a: Ratio, b: Ratio): Ratio {
  if (b[0] === 0n) throw zeroDivisionError(`Fraction(${a[0]}, 0)`);
  return divide(a, b);
}

defineConstructor(fractionType, "Fraction(numerator?, denominator?)", (cls, top = 0, bottom) => {
  if (isAbsent(bottom)) {
    const text = strValue(top);
    const ratio = text === undefined ? exactValue(top) : parse(text);
    if (!ratio) throw typeError("argument should be a string or a Rational instance");
    return new Fraction(ratio, cls);
  }
  const [a, b] = [rationalValue(top), rationalValue(bottom)];
  if (!a || !b) throw typeError("both arguments should be Rational instances");
  return new Fraction(quotient(a, b), cls);
});

const approximate = (ratio: Ratio) => float(ratioToFloat(ratio));
const floorQuotient = (a: Ratio, b: Ratio) => normalizeInt(floor(quotient(a, b)));
const remainder = (a: Ratio, b: Ratio) =>
  new Fraction(subtract(a, multiply(b, [floor(quotient(a, b)), 1n])));

const OPERATIONS: [BinaryOperator, (a: Ratio, b: Ratio) => Value][] = [
  ["+", (a, b) => new Fraction(add(a, b))],
  ["-", (a, b) => new Fraction(subtract(a, b))],
  ["*", (a, b) => new Fraction(multiply(a, b))],
  ["/", (a, b) => new Fraction(quotient(a, b))],
  ["//", floorQuotient],
  ["%", remainder],
  ["divmod()", (a, b) => new PyTuple([floorQuotient(a, b), remainder(a, b)])],
  [
    "**",
    (a, b) =>
      b[1] === 1n ? new Fraction(raised(a, b[0])) : binary("**", approximate(a), approximate(b)),
  ],
];

for (const [operator, apply] of OPERATIONS) {
  const { direct, reflected } = binaryMethods[operator];
  defineOperator(fractionType, direct, ({ ratio }, other) => {
    const exact = rationalValue(other);
    if (exact) return apply(ratio, exact);
    return other instanceof PyFloat ? binary(operator, approximate(ratio), other) : NotImplemented;
  });
  defineOperator(fractionType, reflected, ({ ratio }, other) => {
    if (operator === "**" && ratio[1] === 1n && ratio[0] >= 0n)
      return binary(operator, other, normalizeInt(ratio[0]));
    const exact = rationalValue(other);
    if (exact) return apply(exact, ratio);
    return other instanceof PyFloat ? binary(operator, other, approximate(ratio)) : NotImplemented;
  });
}

/** The nearer of the last convergent within the limit and the best step toward the next. */
function limitDenominator(ratio: Ratio, limit: bigint): Ratio {
  if (limit < 1n) throw valueError("max_denominator should be at least 1");
  if (ratio[1] <= limit) return ratio;
  let [earlier, latest, rest]: [Ratio, Ratio, Ratio] = [[0n, 1n], [1n, 0n], ratio];
  const step = (times: bigint): Ratio => [
    earlier[0] + times * latest[0],
    earlier[1] + times * latest[1],
  ];
  for (let term = floor(rest); step(term)[1] <= limit; term = floor(rest)) {
    [earlier, latest, rest] = [latest, step(term), [rest[1], rest[0] - term * rest[1]]];
  }
  const between = step((limit - earlier[1]) / latest[1]);
  const error = (guess: Ratio) => magnitude(subtract(guess, ratio));
  return compareRatios(error(latest), error(between)) <= 0 ? latest : between;
}

const magnitude = ([numerator, denominator]: Ratio): Ratio => [abs(numerator), denominator];
const termsOf = (self: Fraction) => self.ratio.map(normalizeInt);
const describe = (self: Fraction) => termsOf(self).map(intToText).join("/").replace(/\/1$/, "");

/** The conversions that any exact number has, given its value. */
export function defineRounding<Self>(type: PyType<Self>, ratioOf: (self: Self) => Ratio): void {
  const truncate = (self: Self) => normalizeInt(ratioOf(self)[0] / ratioOf(self)[1]);
  defineMethods(type, {
    "__int__()": truncate,
    "__trunc__()": truncate,
    "__floor__()": (self) => normalizeInt(floor(ratioOf(self))),
    "__ceil__()": (self) => normalizeInt(-floor(multiply(ratioOf(self), [-1n, 1n]))),
    "__bool__()": (self) => ratioOf(self)[0] !== 0n,
    "__hash__()": (self) => hashRatio(ratioOf(self)),
    "as_integer_ratio()": (self) => new PyTuple(ratioOf(self).map(normalizeInt)),
  });
  defineOrdering(type, (self, other) => orderAgainst(ratioOf(self), other));
}

defineRounding(fractionType, (self) => self.ratio);
defineGetters(fractionType, {
  numerator: (self) => normalizeInt(self.ratio[0]),
  denominator: (self) => normalizeInt(self.ratio[1]),
  real: (self) => self,
  imag: () => 0,
});
defineClassMethods(fractionType, {
  "from_float(f)": (cls, value) => call(cls, [value]),
  "from_decimal(dec)": (cls, value) => call(cls, [value]),
});
defineMethods(fractionType, {
  "limit_denominator(max_denominator?)": (self, limit = 1_000_000) =>
    new Fraction(limitDenominator(self.ratio, BigInt(toInt(limit)))),
  "__float__()": (self) => approximate(self.ratio),
  "__neg__()": (self) => new Fraction(multiply(self.ratio, [-1n, 1n])),
  "conjugate()": (self) => self,
  "__pos__()": (self) => self,
  "__abs__()": (self) => new Fraction(magnitude(self.ratio)),
  "__round__(ndigits?)": ({ ratio }, places) => {
    if (isAbsent(places)) return normalizeInt(nearest(ratio));
    return new Fraction(
      timesPowerOfTen([nearest(timesPowerOfTen(ratio, toIndex(places))), 1n], -toIndex(places)),
    );
  },
  "__str__()": describe,
  "__repr__()": (self) => `${self.type.name}(${termsOf(self).map(intToText).join(", ")})`,
});
defineDataHooks(fractionType, {
  toJson: describe,
  keep: { save: termsOf, restore: (terms) => call(fractionType, terms) },
});

export const fractions: Members = byName(fractionType);
