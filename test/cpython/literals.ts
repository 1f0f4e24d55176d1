/** Generators of Python source text. */
import fc from "fast-check";

/** One of the choices, which white space parts. */
export const oneOf = (choices) => fc.constantFrom(...choices.trim().split(/\s+/));

/** A template whose holes are generators. */
export const py = (parts, ...holes) =>
  fc.tuple(...holes).map((values) => String.raw(parts, ...values));

export const optional = (arbitrary) => fc.oneof(fc.constant(""), arbitrary);
export const several = (arbitrary, separator = "", maxLength = 6) =>
  fc.array(arbitrary, { maxLength }).map((items) => items.join(separator));
export const listOf = (arbitrary, maxLength = 8) => py`[${several(arbitrary, ", ", maxLength)}]`;
export const quoted = (arbitrary) => arbitrary.map((text) => JSON.stringify(text));
export const textOf = (pieces, maxLength = 8) =>
  quoted(several(fc.constantFrom(...pieces), "", maxLength));
export const between = (min, max) => fc.integer({ min, max }).map(String);

export const small = between(-6, 9);
export const bound = fc.oneof(small, fc.constant("None"));

export const int = fc.oneof(
  small,
  between(-1e6, 1e6),
  py`(${oneOf("2**31 2**32 2**53 -2**53 2**63 2**64 94906266")} + ${small})`,
  fc.bigInt(-(2n ** 90n), 2n ** 90n).map(String),
);

export const modestFloat = fc.oneof(
  py`(${between(-4000, 4000)} / ${oneOf("1 2 8 10 100 1000")})`,
  py`(${between(-1e9, 1e9)} / 7e7)`,
);

export const float = fc.oneof(
  { weight: 3, arbitrary: modestFloat },
  py`${between(-999, 999)}e${between(-25, 25)}`,
  fc.double().map((value) => `float("${value}")`),
  oneOf(`0.0 -0.0 0.5 1e16 9.5 99.95 float("inf") float("nan")`),
);

export const text = fc.oneof(textOf("ab ,"), textOf("abAB1_-' \t\n\r\\\"\x1c\x85éßİΣǆ٣²😀𝒳\u2028"));
