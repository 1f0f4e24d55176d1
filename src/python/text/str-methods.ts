import {
  defineConstructor,
  defineMethods,
  defineStaticMethods,
  exceptions,
  getItem,
  intValue,
  isRaised,
  keyError,
  PyBoxed,
  PyBytes,
  PyDict,
  str,
  strType,
  strValue,
  toText,
  typeError,
  typeName,
  type Value,
  valueError,
} from "../runtime/index.ts";
import { braceFormat } from "./brace-format.ts";
import { STR_TESTS } from "./character-tests.ts";
import { codePointLength, codePointOf } from "./code-points.ts";
import { decode, encode } from "./codecs.ts";
import { capitalize, caseFold, swapCase, title } from "./letter-case.ts";
import { percentFormat } from "./percent-format.ts";
import { strRepr } from "./quoting.ts";
import {
  defineSharedMethods,
  defineTextFunctions,
  joined,
  type TextKind,
} from "./shared-methods.ts";
import { isSpace, LINE_END } from "./whitespace.ts";

function argument(value: Value, subject?: string): string {
  if (typeof value === "string") return value;
  if (subject?.startsWith("sequence item") && strValue(value) === undefined) {
    throw typeError(`${subject}: expected str instance, ${typeName(value)} found`);
  }
  return toText(value, subject);
}

const kind: TextKind<string> = {
  type: strType,
  read: (self) => self,
  make: (text) => text,
  makeAll: (parts) => parts,
  argument,
  needle: argument,
  isSpace,
  lineEnd: LINE_END,
};

defineSharedMethods(kind);
defineTextFunctions(kind, {
  ...STR_TESTS,
  title,
  capitalize,
  swapcase: swapCase,
  casefold: caseFold,
});

function textOf(
  object: Value | undefined,
  encoding: Value | undefined,
  errors: Value | undefined,
): string {
  if (object === undefined) return "";
  if (encoding === undefined && errors === undefined) return str(object);
  if (object instanceof PyBytes) return decode(object.data, encoding, errors);
  throw typeError(`decoding to str: need a bytes-like object, ${typeName(object)} found`);
}

defineConstructor(strType, "str(object?, encoding?, errors?)", (cls, object, encoding, errors) => {
  const text = textOf(object, encoding, errors);
  return cls === strType ? text : new PyBoxed(text, cls);
});

function translated(character: string, table: Value): string {
  let mapped: Value;
  try {
    mapped = getItem(table, codePointOf(character));
  } catch (thrown) {
    if (isRaised(thrown, exceptions.LookupError)) return character;
    throw thrown;
  }
  const code = intValue(mapped);
  if (code === undefined) return mapped === null ? "" : toText(mapped, "character mapping");
  if (code < 0 || code > 0x10ffff) throw valueError("character mapping must be in range(0x110000)");
  return String.fromCodePoint(Number(code));
}

defineMethods(strType, {
  "__repr__()": strRepr,
  "__mod__(values, /)": (self, values) => percentFormat(self, values),
  "lower()": (self) => self.toLowerCase(),
  "upper()": (self) => self.toUpperCase(),
  "encode(encoding?, errors?)": (self, encoding, errors) =>
    new PyBytes(encode(self, encoding, errors)),
  "translate(table, /)": (self, table) =>
    joined(
      Array.from(self, (character) => translated(character, table)),
      "",
    ),
  "format_map(mapping, /)": (self, mapping) =>
    braceFormat(self, undefined, (name) => getItem(mapping, name)),
  "format(*args, **kwargs)": (self, args, keywords) =>
    braceFormat(self, args, (name) => {
      const value = keywords.get(name);
      if (value === undefined) throw keyError(name);
      return value;
    }),
});

function tableFromDict(source: Value): PyDict {
  if (!(source instanceof PyDict))
    throw typeError("if you give only one argument to maketrans it must be a dict");
  const table = new PyDict();
  for (const [key, mapped] of source.entries) {
    if (typeof key === "string" && codePointLength(key) !== 1) {
      throw valueError("string keys in translate table must be of length 1");
    }
    const code = typeof key === "string" ? codePointOf(key) : intValue(key);
    if (code === undefined) throw typeError("keys in translate table must be strings or integers");
    table.set(code, mapped);
  }
  return table;
}

defineStaticMethods(strType, {
  "maketrans(x, y?, z?, /)": (from, to, deleted = "") => {
    if (to === undefined) return tableFromDict(from);
    const codes = (text: Value) => Array.from(toText(text, "maketrans() argument"), codePointOf);
    const [keys, values] = [codes(from), codes(to)];
    if (keys.length !== values.length)
      throw valueError("the first two maketrans arguments must have equal length");
    return PyDict.from([...keys, ...codes(deleted)].map((key, at) => [key, values[at] ?? null]));
  },
});
