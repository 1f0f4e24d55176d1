/** What `bytes` and `bytearray` both do. */
import {
  bytearrayType,
  bytesType,
  call,
  callSpecial,
  compareText,
  defineClassMethods,
  defineConstructor,
  defineMethods,
  defineOrdering,
  defineStaticMethods,
  findInt,
  hashOf,
  isInstance,
  isIterable,
  iteratorType,
  NotImplemented,
  PyBytes,
  PySlice,
  type PyType,
  resolveIndex,
  StepIterator,
  sliceItems,
  strValue,
  toArray,
  toIndex,
  toInt,
  toText,
  typeError,
  typeName,
  type Value,
  valueError,
} from "../runtime/index.ts";
import { COMMON_TESTS } from "./character-tests.ts";
import { isAscii } from "./code-points.ts";
import { decode, encode, toBuffer } from "./codecs.ts";
import { capitalize, swapCase, title } from "./letter-case.ts";
import { repeated } from "./padding.ts";
import { percentFormat } from "./percent-format.ts";
import { bytesRepr } from "./quoting.ts";
import {
  defineSharedMethods,
  defineTextFunctions,
  joined,
  type TextKind,
} from "./shared-methods.ts";
import { isAsciiSpace } from "./whitespace.ts";

const iteratorOfBytes = iteratorType("bytes_iterator");

export function toBytes(value: Value): string {
  if (value instanceof PyBytes) return value.data;
  throw typeError(`a bytes-like object is required, not '${typeName(value)}'`);
}

export function toByte(value: Value): string {
  const code = toInt(value);
  if (code < 0 || code > 0xff) throw valueError("byte must be in range(0, 256)");
  return String.fromCharCode(Number(code));
}

/** The bytes in a buffer or in an iterable of numbers. */
export function collectBytes(source: Value): string {
  if (source instanceof PyBytes) return source.data;
  if (strValue(source) === undefined && isIterable(source))
    return toArray(source).map(toByte).join("");
  throw typeError(`cannot convert '${typeName(source)}' object to bytes`);
}

function initialBytes(
  source: Value | undefined,
  encoding: Value | undefined,
  errors: Value | undefined,
): string {
  const text = strValue(source ?? null);
  if (text !== undefined) {
    if (encoding === undefined) throw typeError("string argument without an encoding");
    return encode(text, encoding, errors);
  }
  if (encoding !== undefined || errors !== undefined)
    throw typeError("encoding without a string argument");
  if (source === undefined) return "";
  const count = findInt(source);
  if (count === undefined) return collectBytes(callSpecial(source, "__bytes__", []) ?? source);
  if (count < 0) throw valueError("negative count");
  return repeated("\0", toIndex(count));
}

function hex(data: string, separator: Value, groupSize: number): string {
  const digits = toBuffer(data).toString("hex");
  const size = 2 * Math.abs(groupSize);
  if (size === 0) return digits;
  const between = separator instanceof PyBytes ? separator.data : toText(separator, "sep");
  const head = groupSize > 0 ? digits.length % size : 0;
  const groups = head ? [digits.slice(0, head)] : [];
  for (let at = head; at < digits.length; at += size) groups.push(digits.slice(at, at + size));
  return joined(groups, between);
}

function fromHex(text: string): string {
  const [valid = ""] = /^(?:[\t-\r ]|[\da-f]{2})*/i.exec(text) ?? [];
  if (valid === text) return Buffer.from(text.replace(/\s/g, ""), "hex").toString("latin1");
  const position = valid.length + (/[\da-f]/i.test(text.charAt(valid.length)) ? 1 : 0);
  throw valueError(`non-hexadecimal number found in fromhex() arg at position ${position}`);
}

/** Only ASCII letters have case in bytes, and only ASCII has character classes. */
const onLetters = (convert: (word: string) => string) => (data: string) =>
  data.replace(/[a-z]+/gi, convert);
const asciiTests = Object.entries(COMMON_TESTS).map(
  ([name, test]) => [name, (data: string) => test(data.replace(/[^\t-\r -~]/g, "?"))] as const,
);

function defineSequence(
  type: PyType<PyBytes>,
  make: (data: string) => PyBytes,
  needle: (value: Value) => string,
): void {
  const multiply = (self: PyBytes, count: Value) =>
    findInt(count) === undefined ? NotImplemented : make(repeated(self.data, toIndex(count)));
  defineOrdering(type, (self, other) =>
    other instanceof PyBytes ? compareText(self.data, other.data) : undefined,
  );
  defineMethods(type, {
    "__len__()": (self) => self.data.length,
    "__contains__(item, /)": (self, item) => self.data.includes(needle(item)),
    "__getitem__(key, /)": ({ data }, key) =>
      key instanceof PySlice
        ? make(sliceItems(data, key).join(""))
        : data.charCodeAt(resolveIndex(key, data.length, "byte")),
    "__iter__()": (self) => {
      let at = 0;
      return new StepIterator(iteratorOfBytes, () => self.data.codePointAt(at++));
    },
    "__add__(other, /)": (self, other) =>
      other instanceof PyBytes ? make(joined([self.data, other.data], "")) : NotImplemented,
    "__mul__(count, /)": multiply,
    "__rmul__(count, /)": multiply,
    "__mod__(values, /)": (self, values) => make(percentFormat(self.data, values, true)),
  });
}

for (const type of [bytesType, bytearrayType]) {
  const make = (data: string) => new PyBytes(data, type);
  const kind: TextKind<PyBytes> = {
    type,
    read: (self) => self.data,
    make,
    makeAll: (parts) => parts.map(make),
    argument: toBytes,
    needle: (value) => (findInt(value) === undefined ? toBytes(value) : toByte(value)),
    isSpace: isAsciiSpace,
    lineEnd: /\r\n?|\n/g,
  };
  defineSequence(type, make, kind.needle);
  defineSharedMethods(kind);
  defineTextFunctions(kind, {
    ...Object.fromEntries(asciiTests),
    isascii: isAscii,
    lower: onLetters((word) => word.toLowerCase()),
    upper: onLetters((word) => word.toUpperCase()),
    title: onLetters(title),
    swapcase: onLetters(swapCase),
    capitalize: (data) =>
      data.replace(/[a-z]+/gi, (word, at) => (at === 0 ? capitalize(word) : word.toLowerCase())),
  });
  defineConstructor(
    type,
    "bytes(source?, encoding?, errors?)",
    (cls, source, encoding, errors) => new PyBytes(initialBytes(source, encoding, errors), cls),
  );
  defineClassMethods(type, {
    "fromhex(string, /)": (cls, text) =>
      call(cls, [make(fromHex(toText(text, "fromhex() argument")))]),
  });
  defineStaticMethods(type, {
    "maketrans(frm, to, /)": (from, to) => {
      const [keys, values] = [toBytes(from), toBytes(to)];
      if (keys.length !== values.length)
        throw valueError("maketrans arguments must have same length");
      const identity = Array.from({ length: 256 }, (_, code) => String.fromCharCode(code));
      return new PyBytes(identity.map((byte) => values[keys.lastIndexOf(byte)] ?? byte).join(""));
    },
  });
  defineMethods(type, {
    "__repr__()": (self) =>
      isInstance(self, bytesType)
        ? bytesRepr(self.data)
        : `${self.type.name}(${bytesRepr(self.data)})`,
    "decode(encoding?, errors?)": (self, encoding, errors) => decode(self.data, encoding, errors),
    "hex(sep?, bytes_per_sep?)": (self, sep, size = 1) =>
      hex(self.data, sep ?? null, sep === undefined ? 0 : toIndex(size)),
    "translate(table, /, delete?)": (self, table, deleted) => {
      const mapping = table === null ? undefined : toBytes(table);
      if (mapping !== undefined && mapping.length !== 256)
        throw valueError("translation table must be 256 characters long");
      const dropped = deleted === undefined ? "" : toBytes(deleted);
      return make(
        self.data.replace(/./gs, (byte) =>
          dropped.includes(byte) ? "" : (mapping?.[byte.charCodeAt(0)] ?? byte),
        ),
      );
    },
  });
}

defineMethods(bytesType, { "__hash__()": (self) => hashOf(self.data) });
