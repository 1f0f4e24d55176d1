import fc from "fast-check";
import { test } from "vitest";
import {
  between,
  bound,
  float,
  int,
  listOf,
  oneOf,
  optional,
  py,
  quoted,
  several,
  small,
  text,
  textOf,
} from "./literals.ts";
import { agreesWithCPython } from "./oracle.ts";

const part = textOf("ab ,😀", 2);

const methodsOf = (self, other) =>
  fc.oneof(
    py`${self}.${oneOf("lower upper title capitalize swapcase split rsplit splitlines strip expandtabs")}()`,
    py`${self}.is${oneOf("alpha alnum digit space lower upper title ascii")}()`,
    py`${self}.${oneOf("find rfind index count startswith endswith")}(${other}, ${bound}, ${bound})`,
    py`${self}.${oneOf("split rsplit")}(${fc.oneof(other, oneOf("None"))}, ${small})`,
    py`${self}.${oneOf("strip lstrip rstrip partition rpartition removeprefix removesuffix")}(${other})`,
    py`${self}.replace(${other}, ${other}, ${small})`,
    py`${self}.${oneOf("center ljust rjust zfill expandtabs")}(${small})`,
    py`${other}.join(${listOf(self)})`,
    py`${self} ${oneOf("< == + in")} ${self}`,
  );

test("str methods", () => {
  agreesWithCPython(methodsOf(text, part));
  agreesWithCPython(
    py`${text}.${oneOf("casefold isdecimal isnumeric isidentifier isprintable __repr__")}()`,
  );
});

test("bytes methods", () => {
  agreesWithCPython(methodsOf(py`${text}.encode()`, py`${part}.encode()`));
});

test("codecs", () => {
  const codec = py`"${oneOf("utf-8 ascii latin-1 utf-8-sig")}", "${oneOf("strict ignore replace backslashreplace")}"`;
  const byte = oneOf("65 0x80 0x9f 0xa0 0xbf 0xc0 0xc3 0xe0 0xe2 0xed 0xf0 0xf4 0xff");
  agreesWithCPython(
    fc.oneof(py`${text}.encode(${codec})`, py`bytes(${listOf(byte)}).decode(${codec})`),
  );
});

test("format specs", () => {
  const layout = py`${optional(oneOf("< > ^ = *^ 0> 0= 😀<"))}${optional(fc.constantFrom(..."+- "))}`;
  const size = py`${optional(oneOf("z # 0 #0"))}${optional(between(1, 14))}${optional(oneOf(", _"))}`;
  const precision = optional(py`.${between(0, 20)}`);
  agreesWithCPython(
    py`format(${float}, "${layout}${size}${precision}${optional(oneOf("e E f F g G % n"))}")`,
  );
  agreesWithCPython(
    fc.oneof(
      py`format(${int}, "${layout}${size}${optional(oneOf("d b o x X n .2f e"))}")`,
      py`format(${text}, "${optional(oneOf("< > ^ *^ 0"))}${between(1, 9)}${precision}")`,
    ),
  );
});

test("the % operator", () => {
  const directive = py`%${several(fc.constantFrom(..."-+ #0"), "", 2)}${optional(between(1, 12))}${optional(oneOf(". .0 .3"))}`;
  agreesWithCPython(
    py`"<${directive}${oneOf("s r a d i x X o e f g G %")}>" % (${fc.oneof(int, float, text)},)`,
  );
});

test("str.format fields", () => {
  const field = py`{${optional(oneOf("0 1 k k[0] 1[x] 0.real"))}${optional(oneOf("!r !s"))}${optional(oneOf(":>4 :{w} :{}"))}}`;
  const template = quoted(several(fc.oneof(field, oneOf("a {{ }} { } : !")), "", 3));
  agreesWithCPython(py`${template}.format(7, {"x": 1.5}, k="é😀", w=3)`);
});

test("textwrap", () => {
  const prose = textOf(
    ["a", "word", "lengthier", "well-known", "end.", "--", "-", " ", " ", "  ", "\n", "\t", "é😀"],
    14,
  );
  const option =
    oneOf(`tabsize=4 break_long_words=False break_on_hyphens=False drop_whitespace=False
    max_lines=2,placeholder="~" initial_indent=">>" subsequent_indent=">" fix_sentence_endings=True`);
  agreesWithCPython(
    fc.oneof(
      { weight: 4, arbitrary: py`wrap(${prose}, ${between(3, 16)}, ${option})` },
      py`shorten(${prose}, ${between(4, 20)})`,
      py`dedent(${textOf(["a", " ", "\n  ", "\n", "\t"])})`,
    ),
    "from textwrap import *",
  );
});
