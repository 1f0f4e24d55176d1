import { nativeFunctions, toText, typeError, type Value, valueError } from "../runtime/index.ts";
import { codePointLength } from "../text/code-points.ts";
import { decimalValue } from "../text/parse-number.ts";
import type { Members } from "./declare.ts";

const CATEGORIES =
  "Ll Lu Lo Nd Zs Po Mn Lt Lm Mc Me Nl No Pc Pd Ps Pe Pi Pf Sm Sc Sk So Zl Zp Cc Cf Cs Co"
    .split(" ")
    .map((name) => [name, new RegExp(`\\p{${name}}`, "u")] as const);

/** One mark for each canonical combining class in use, in order. */
const CLASS_MARKS =
  "\u0334\u{16ff0}\u093c\u3099\u094d\u05b0\u05b1\u05b2\u05b3\u05b4\u05b5\u05b6\u05b7\u05b8" +
  "\u05b9\u05bb\u05bc\u05bd\u05bf\u05c1\u05c2\ufb1e\u064b\u064c\u064d\u0618\u0619\u061a" +
  "\u0651\u0652\u0670\u0711\u0c55\u0c56\u0e38\u0e48\u0eb8\u0ec8\u0f71\u0f72\u0f74\u0321" +
  "\u1dce\u031b\u1dfa\u0316\u059a\u302e\u{1d16d}\u05ae\u0300\u0315\u035c\u035d\u0345";
const CLASS_NUMBERS = [
  1, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30,
  31, 32, 33, 34, 35, 36, 84, 91, 103, 107, 118, 122, 129, 130, 132, 202, 214, 216, 218, 220, 222,
  224, 226, 228, 230, 232, 233, 234, 240,
];

function characterOf(value: Value): string {
  const text = toText(value);
  if (codePointLength(text) !== 1) throw typeError("argument must be a unicode character, not str");
  return text;
}

/** Normalization sorts marks by class, which is the only way that JavaScript shows it. */
function combiningClass(character: string): number {
  const sortsAfter = (a: string, b: string) => (a + b).normalize("NFD") !== a + b;
  const [mark = ""] = character.normalize("NFD");
  if (!/\p{M}/u.test(character) || /[\u0f73\u0f75\u0f81]/.test(character)) return 0;
  if (!sortsAfter(mark, "\u0334") && !sortsAfter("\u0345", mark)) return 0;
  return CLASS_NUMBERS[[...CLASS_MARKS].findIndex((known) => !sortsAfter(mark, known))] ?? 0;
}

function normalize(form: Value, text: Value): string {
  if (!/^NFK?[CD]$/.test(toText(form))) throw valueError("invalid normalization form");
  return toText(text, "normalize() argument 2").normalize(toText(form));
}

export const unicodedata: Members = nativeFunctions({
  "normalize(form, unistr, /)": normalize,
  "is_normalized(form, unistr, /)": (form, text) => normalize(form, text) === toText(text),
  "category(chr, /)": (character) =>
    CATEGORIES.find(([, test]) => test.test(characterOf(character)))?.[0] ?? "Cn",
  "combining(chr, /)": (character) => combiningClass(characterOf(character)),
  "decimal(chr, default?, /)": (character, fallback) => {
    if (/\p{Nd}/u.test(characterOf(character))) return decimalValue(characterOf(character));
    if (fallback === undefined) throw valueError("not a decimal");
    return fallback;
  },
});
