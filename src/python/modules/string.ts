import {
  callMethod,
  defineConstructor,
  defineMethods,
  getAttribute,
  getItem,
  type Keywords,
  nativeFunctions,
  nativeType,
  PyDict,
  PyList,
  PyObject,
  storeAttribute,
  str,
  toArray,
  toText,
  unsupported,
  type Value,
  valueError,
} from "../runtime/index.ts";
import { capitalize } from "../text/letter-case.ts";
import { joined } from "../text/shared-methods.ts";
import { findItem } from "./collections/abc.ts";
import { byName, type Members, type Optional } from "./declare.ts";

const templateType = nativeType<PyObject>("string.Template");
templateType.instancesHaveAttributes = true;

const PLACEHOLDER = /\$(?:\$|([a-z_]\w*)|\{([a-z_]\w*)\})?/gi;

const sourceOf = (self: Value) => toText(getAttribute(self, "template"));
const placeholdersOf = (self: Value) => [...sourceOf(self).matchAll(PLACEHOLDER)];

const substituter = (isSafe: boolean) => (self: Value, mapping: Optional, keywords: Keywords) => {
  const source = sourceOf(self);
  const parts: string[] = [];
  let end = 0;
  for (const { 0: text, 1: plain, 2: braced, index } of placeholdersOf(self)) {
    const name = plain ?? braced;
    if (text === "$" && !isSafe) {
      const lines = source.slice(0, index + 1).split("\n");
      throw valueError(
        `Invalid placeholder in string: line ${lines.length}, col ${lines.at(-1)?.length}`,
      );
    }
    const lookUp = (key: string) => (isSafe ? findItem : getItem)(mapping ?? new PyDict(), key);
    const value = name === undefined ? "$" : keywords.has(name) ? keywords.get(name) : lookUp(name);
    parts.push(source.slice(end, index), value === undefined ? text : str(value));
    end = index + text.length;
  }
  return joined(parts, "") + source.slice(end);
};

defineConstructor(templateType, "Template(template)", (cls, template) => {
  if (cls !== templateType) throw unsupported("deriving from string.Template");
  const self = new PyObject(cls);
  storeAttribute(self, "template", template);
  return self;
});
defineMethods(templateType, {
  "substitute(mapping?, /, **kws)": substituter(false),
  "safe_substitute(mapping?, /, **kws)": substituter(true),
  "is_valid()": (self) => placeholdersOf(self).every(([text]) => text !== "$"),
  "get_identifiers()": (self) =>
    new PyList([
      ...new Set(placeholdersOf(self).flatMap(([, plain, braced]) => plain ?? braced ?? [])),
    ]),
});

const lower = "abcdefghijklmnopqrstuvwxyz";
const letters = lower + lower.toUpperCase();
const digits = "0123456789";
const punctuation = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~";
const whitespace = " \t\n\r\v\f";

export const string: Members = {
  ascii_lowercase: lower,
  ascii_uppercase: lower.toUpperCase(),
  ascii_letters: letters,
  digits,
  hexdigits: `${digits}abcdefABCDEF`,
  octdigits: digits.slice(0, 8),
  punctuation,
  whitespace,
  printable: digits + letters + punctuation + whitespace,
  ...byName(templateType),
  ...nativeFunctions({
    "capwords(s, sep?)": (text, separator = null) => {
      const words = toArray(callMethod(text, "split", [separator])).map((word) =>
        capitalize(toText(word)),
      );
      return joined(words, toText(separator ?? " "));
    },
  }),
};
