import fc from "fast-check";
import { test } from "vitest";
import { oneOf, optional, py, quoted, several, textOf } from "./literals.ts";
import { agreesWithCPython } from "./oracle.ts";

const SETUP = `
import re
def found(match):
    return match and (match.span(), match.groups(), match.lastindex)
`;

const character = oneOf(
  String.raw`a a b b A é 😀 . \w \W \d \s \S [ab] [^a] [a-zé] [^\W\d] [\s\S] \n -`,
);
const anchor = oneOf(String.raw`^ $ \b \B \A \Z (?<=a) (?<!\w)`);
const quantifier = optional(oneOf("* + ? *? +? ?? {2} {,2} {1,2}?"));

function patternOf(depth) {
  const atoms = [py`${character}${quantifier}`, character, anchor];
  if (depth > 0) {
    const group = py`(${optional(oneOf("?: ?: ?= ?! ?i: ?>"))}${patternOf(depth - 1)})${quantifier}`;
    atoms.push(group, group);
  }
  const sequence = several(fc.oneof(...atoms), "", 3);
  return fc.oneof(sequence, sequence, py`${sequence}|${sequence}`);
}

const subject = fc.oneof(textOf("ab"), textOf("aabAB1 \n-éÉ😀"));
const flags = oneOf("0 0 re.I re.M re.S re.A re.I|re.A");

function uses(pattern) {
  const compiled = py`re.compile(${quoted(pattern)}, ${flags})`;
  return fc.oneof(
    py`found(${compiled}.${oneOf("search match fullmatch")}(${subject}))`,
    py`[found(match) for match in ${compiled}.finditer(${subject})]`,
    py`${compiled}.${oneOf("findall split")}(${subject})`,
    py`${compiled}.subn(r"<\g<0>>", ${subject})`,
  );
}

test("matching, scanning, splitting and replacing", () => {
  agreesWithCPython(uses(patternOf(1)), SETUP);
  agreesWithCPython(uses(patternOf(2)), SETUP);
});

test("references, conditions and possessive repeats", () => {
  const tail = oneOf(String.raw`\1 \1+ (?(1)a|b) (?i:\1) a*+a [ab]++`);
  agreesWithCPython(
    uses(py`(${patternOf(0)})${optional(oneOf("?"))}${patternOf(0)}${tail}`),
    SETUP,
  );
});

test("which patterns and replacements are valid", () => {
  const soup = textOf([..."ab1()[]{}^$|*+?-,\\# ", "(?", "(?P<n>", "(?P=n)", "\\x4", "\\0"], 4);
  const template = textOf([..."a\\\\120n&", "\\g<1>", "\\g<n>", "\\g<"], 3);
  agreesWithCPython(
    fc.oneof(
      py`re.findall(${soup}, "ab1-{,} ]", ${oneOf("0 re.X")})`,
      py`re.sub("(?P<n>a)(b)?", ${template}, "cac")`,
    ),
    SETUP,
  );
});
