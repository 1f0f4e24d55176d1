import fc from "fast-check";
import { test } from "vitest";
import { between, float, int, listOf, modestFloat, oneOf, py, small, textOf } from "./literals.ts";
import { agreesWithCPython } from "./oracle.ts";

const number = fc.oneof(int, float, oneOf("True False"));
const operator = oneOf("+ - * / // % < <= == != > >=");

test("arithmetic and comparison", () => {
  agreesWithCPython(py`(${number}) ${operator} (${number})`);
});

test("bits, powers and rounding", () => {
  agreesWithCPython(
    fc.oneof(
      py`(${int}) ${oneOf("& | ^")} (${int})`,
      py`(${int}) ${oneOf("<< >>")} ${between(-1, 70)}`,
      py`(${int}) ** ${between(0, 9)}`,
      py`pow(${int}, ${small}, ${int})`,
      py`divmod(${number}, ${number})`,
      py`round(${number}, ${small})`,
      py`${oneOf("round int float abs repr")}(${number})`,
    ),
  );
});

test("reading numbers from text", () => {
  const numeral = textOf([..."00001111227799_-+. ebxf٣", "inf", "0x"], 4);
  agreesWithCPython(
    fc.oneof(py`float(${numeral})`, py`int(${numeral}, ${oneOf("0 2 10 16 36 36")})`),
  );
});

test("the exact functions of math", () => {
  agreesWithCPython(
    fc.oneof(
      py`${oneOf("floor ceil trunc sqrt fabs frexp modf isqrt degrees radians")}(${number})`,
      py`${oneOf("fmod remainder copysign isclose")}(${float}, ${float})`,
      py`${oneOf("gcd lcm comb perm ldexp")}(${between(-3, 90)}, ${between(-3, 40)})`,
      py`${oneOf("fsum prod")}(${listOf(modestFloat)})`,
    ),
    "from math import *",
  );
});

// C libraries differ among themselves in the last bit of about one result in a thousand.
test("the elementary functions, to 12 digits", () => {
  const value = fc.oneof(
    py`${oneOf("exp log log2 log10 sin cos tan asin acos atan tanh")}(${modestFloat})`,
    py`${oneOf("atan2 hypot log pow")}(${modestFloat}, ${modestFloat})`,
  );
  agreesWithCPython(py`"%.12g" % ${value}`, "from math import *");
});

test("statistics", () => {
  const measure = oneOf(`mean fmean median median_low median_high mode multimode variance pvariance
    stdev pstdev quantiles harmonic_mean`);
  agreesWithCPython(
    py`${measure}(${fc.oneof(listOf(small), listOf(modestFloat))})`,
    "from statistics import *",
  );
});

test("fractions and decimals", () => {
  const fraction = py`Fraction(${int}, ${between(-20, 99)})`;
  const decimal = py`Decimal("${between(-99_999, 99_999)}${oneOf("e0 e-2 0e-3 5e-1 e-9 e4 000e20")}")`;
  const rounding = oneOf("UP DOWN CEILING FLOOR HALF_UP HALF_DOWN HALF_EVEN 05UP");
  agreesWithCPython(
    fc.oneof(
      py`${fraction} ${operator} ${fc.oneof(fraction, small, modestFloat)}`,
      py`${fraction}.limit_denominator(${between(1, 20)})`,
      py`${decimal} ${operator} ${fc.oneof(decimal, small)}`,
      py`${decimal} ** ${between(-2, 4)}`,
      py`${decimal}.quantize(Decimal("1e${between(-3, 1)}"), ROUND_${rounding})`,
      py`${decimal}.${oneOf("sqrt normalize to_integral_value")}()`,
      py`format(${decimal}, "${oneOf("f .2f ,.1f >12 e .2e g .3g .1% +012,.2f")}")`,
      py`${oneOf("round int float hash abs str")}(${fc.oneof(fraction, decimal)})`,
    ),
    "from decimal import *\nfrom fractions import Fraction",
  );
});

test("seeded random numbers", () => {
  const draw = fc.oneof(
    oneOf("random() uniform(1,5) getrandbits(70) choices('abc',k=4) choices('abc',[1,5,2],k=4)"),
    py`randrange(${small}, ${int}, ${small})`,
    py`sample(range(${between(0, 120)}), ${between(0, 9)})`,
  );
  agreesWithCPython(
    py`Random(${fc.oneof(int, textOf("abé"))}).${draw}`,
    "from random import Random",
  );
});
