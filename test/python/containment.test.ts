import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { run } from "./run.ts";

const JAVASCRIPT =
  /\[object \w+\]|undefined|native code|is not a function|Cannot read|\bNaN\b(?! to integer)/;

/** A `SystemError` is how the interpreter reports a JavaScript error of its own. */
function expectContained(source) {
  const { error, valueJson, stdout } = run(source, { limits: { memoryBytes: 2 ** 20 } });
  expect(error?.type, source).not.toBe("SystemError");
  expect(JSON.stringify([error, valueJson, stdout]), source).not.toMatch(JAVASCRIPT);
}

const VALUES =
  `None; True; 0; -1; 3; 2 ** 70; 1.5; float("inf"); 2j; ""; "a b"; "{0.__class__}"; "%s"; "😀";
  b"a"; bytearray(2); []; [1, "a"]; (); (1, 2); {1: 2}; {1}; frozenset(); range(3); slice(1); {1: 2}.items();
  iter([1]); (x for x in [1]); len; (lambda *a: a); [].append; int; type; object; object(); KeyError(1);
  property(len); staticmethod(len); super(int, 1); list[int]; int | str; C; C(); C().f; S("s"); I(1);
  accounts; accounts.get; accounts.list(); ...; NotImplemented; "__proto__"; "constructor"`
    .split(";")
    .map((value) => value.trim());

const CLASSES = "class C:\n  def f(self, *a): return a\nclass S(str): pass\nclass I(int): pass\n";

test.each([
  "__proto__",
  "constructor",
  "prototype",
  "toString",
  "valueOf",
  "length",
  "type",
  "entries",
])("%s is an attribute of nothing, and an ordinary key", (name) => {
  const found = `${CLASSES}[repr(v) for v in [${VALUES}] if hasattr(v, "${name}")]`;
  expect(run(found).value).toEqual([]);
  expect(run(`"{0.${name}}".format([])`).error.type).toBe("AttributeError");
  const echoed = `${name} = accounts.create(name={"${name}": 1}).name\n[${name}.${name}, {}.get("${name}")]`;
  expect(run(echoed).value).toEqual([1, null]);
});

test("any attribute of any value, called with any arguments, stays in Python", () => {
  const names = run(`${CLASSES}[dir(v) for v in [${VALUES}]]`).value;
  const value = fc.constantFrom(...VALUES);
  const member = fc
    .nat(VALUES.length - 1)
    .chain((at) => fc.constantFrom(...names[at]).map((name) => `(${VALUES[at]}).${name}`));
  const builtin = fc.constantFrom(
    ...`abs all ascii bin bool bytes chr complex dict dir divmod enumerate filter float format getattr hash int
    isinstance issubclass iter list map max next ord pow print range reversed round set setattr sorted str sum
    super tuple type vars zip paginate`.split(/\s+/),
  );
  const call = fc
    .tuple(fc.oneof(member, member, builtin), fc.array(value, { maxLength: 3 }))
    .map(([callee, args]) => `${CLASSES}r = ${callee}(${args})\n[repr(r), r]`);
  fc.assert(fc.property(call, expectContained), { seed: 1, numRuns: 3000 });
});

test("mutated programs stay in Python", () => {
  const programs = readFileSync(new URL("cases.jsonl", import.meta.url), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).code)
    .filter((code) => !/while|itertools|def /.test(code));
  const insertion = fc.constantFrom(
    ...VALUES,
    ...'|*|**|,|(|)|:|\n|"|`|${|\\|*/|.__class__|.__proto__|yield |lambda: |not |del |:='.split(
      "|",
    ),
  );
  const mutant = fc
    .tuple(fc.constantFrom(...programs), fc.nat(), fc.nat(2), insertion)
    .map(([code, place, removed, inserted]) => {
      const tokens = code.match(/\w+|"[^"\n]*"|./gs);
      return CLASSES + tokens.toSpliced(place % tokens.length, removed, inserted).join("");
    });
  fc.assert(fc.property(mutant, expectContained), { seed: 1, numRuns: 1500 });
});
