import { domainToUnicode } from "node:url";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  formatAddress,
  normaliseDomain,
  parseAddress,
  parseOwnAddress,
} from "../../src/mail/names.ts";

const RUNS = { seed: 5, numRuns: 3000 };

const textOf = (units) =>
  fc.string({ unit: fc.constantFrom(...units), minLength: 1, maxLength: 8 });
const label = fc.oneof(
  { weight: 6, arbitrary: textOf("abzAZ09-") },
  { weight: 4, arbitrary: textOf("aAüÜßẞςΣİıéＡ①ﬁ。．\u0301\u00ad\u200d\u200b日本ש-_ %/@") },
  textOf("abc019-").map((text) => `xn--${text}`),
  fc.string({ unit: "binary", maxLength: 4 }),
);
const domainLike = fc
  .array(label, { minLength: 2, maxLength: 3 })
  .map((labels) => labels.join("."));
const addressLike = fc.tuple(textOf("abAZ09._+-'K"), domainLike).map((parts) => parts.join("@"));

test("a normal domain name is plain ASCII, and every spelling of it leads back to it", () => {
  const property = fc.property(domainLike, (text) => {
    const name = normaliseDomain(text);
    fc.pre(name !== undefined);
    expect(name).toMatch(/^[a-z0-9-]{1,63}(\.[a-z0-9-]{1,63})+$/);
    const unicode = domainToUnicode(name);
    const spellings = [name, name.toUpperCase(), ` ${name}. `, unicode, unicode.normalize("NFD")];
    expect(spellings.map(normaliseDomain)).toEqual(spellings.map(() => name));
  });
  fc.assert(property, RUNS);
});

test.each([
  ["any address", parseAddress],
  ["an address of our own", parseOwnAddress],
])("%s, once normal, stays as it is", (_, parse) => {
  const property = fc.property(addressLike, (text) => {
    const address = parse(text);
    fc.pre(address !== undefined);
    expect(parse(formatAddress(address))).toEqual(address);
    expect(formatAddress(address)).toMatch(/^[!-?A-~]+@[a-z0-9.-]+$/);
  });
  fc.assert(property, { ...RUNS, numRuns: 1000 });
});
