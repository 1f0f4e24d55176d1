/** Python's character classes and anchors, as `RegExp` source for the `v` flag. */
import { codePointOf } from "../../text/code-points.ts";
import { WHITESPACE } from "../../text/whitespace.ts";
import { FLAGS } from "./pattern-tree.ts";

export const END_OF_TEXT = "$";

/** No cased letter lies above this code point. */
const LAST_CASED = 0x1e943;

let caseFamilies: Map<string, number[]> | undefined;

/** Equal for two characters exactly when they match each other under `IGNORECASE`. */
export function caseKey(character: string, flags: number): string {
  if (flags & FLAGS.ASCII && character > "\x7f") return character;
  return String.fromCodePoint(codePointOf(character.toLowerCase())).toUpperCase();
}

function findCaseFamilies(): Map<string, number[]> {
  const families = new Map<string, number[]>();
  for (let code = 0; code <= LAST_CASED; code++) {
    const character = String.fromCodePoint(code);
    if (!/\p{Changes_When_Casemapped}/u.test(character)) continue;
    const key = caseKey(character, 0);
    families.set(key, [...(families.get(key) ?? []), code]);
  }
  return families;
}

/** Spelling out the other cases lets the flag cover part of a pattern, and follows Python's pairs. */
function otherCases(low: number, high: number, flags: number): number[] {
  caseFamilies ??= findCaseFamilies();
  const limit = flags & FLAGS.ASCII ? 0x7f : LAST_CASED;
  const inRange = (code: number) => code >= low && code <= high;
  return [...caseFamilies.values()]
    .filter((family) => family.some((code) => code <= limit && inRange(code)))
    .flatMap((family) => family.filter((code) => code <= limit && !inRange(code)));
}

function escaped(code: number): string {
  return `\\u{${code.toString(16)}}`;
}

/** The inside of a class that holds the code points from `low` to `high`. */
export function rangeSource(low: number, high: number, flags: number): string {
  const range = low === high ? escaped(low) : `${escaped(low)}-${escaped(high)}`;
  return flags & FLAGS.IGNORECASE
    ? range + otherCases(low, high, flags).map(escaped).join("")
    : range;
}

export function literalSource(code: number, flags: number): string {
  return flags & FLAGS.IGNORECASE ? `[${rangeSource(code, code, flags)}]` : escaped(code);
}

const CATEGORIES = new Map([
  ["d", { ascii: "0-9", unicode: "\\p{Nd}" }],
  ["s", { ascii: "\\t-\\r ", unicode: WHITESPACE }],
  ["w", { ascii: "\\w", unicode: "\\p{L}\\p{N}_" }],
]);

/** The class that `\d`, `\s`, `\w` or one of their capitals stands for. */
export function categorySource(letter: string, flags: number): string | undefined {
  const category = CATEGORIES.get(letter.toLowerCase());
  if (!category) return undefined;
  return `[${letter < "a" ? "^" : ""}${flags & FLAGS.ASCII ? category.ascii : category.unicode}]`;
}

export function dotSource(flags: number): string {
  return flags & FLAGS.DOTALL ? "\\p{Any}" : "[^\\n]";
}

/** The test that `^`, `$` or the letter of an escape stands for. */
export function anchorSource(symbol: string, flags: number): string | undefined {
  const word = categorySource("w", flags);
  switch (symbol) {
    case "A":
      return "^";
    case "Z":
      return END_OF_TEXT;
    case "^":
      return flags & FLAGS.MULTILINE ? "(?<=^|\\n)" : "^";
    case "$":
      return flags & FLAGS.MULTILINE ? "(?=\\n|$)" : "(?=\\n?$)";
    case "b":
      return `(?:(?<=${word})(?!${word})|(?<!${word})(?=${word}))`;
    case "B":
      return `(?!^$)(?:(?<=${word})(?=${word})|(?<!${word})(?!${word}))`;
    default:
      return undefined;
  }
}
