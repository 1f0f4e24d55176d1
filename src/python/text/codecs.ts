/** Between `str` and bytes, which are held as one character to a byte. */
import { isUtf8 } from "node:buffer";
import { domainToASCII, domainToUnicode } from "node:url";
import {
  defineGetters,
  defineMethods,
  exceptions,
  PyBytes,
  type PyException,
  pyError,
  str,
  toIndex,
  toText,
  unsupported,
  type Value,
} from "../runtime/index.ts";
import { codePointIndex, codePointLength, codePointOf, isAscii } from "./code-points.ts";
import { backslashEscape, hexDigits } from "./quoting.ts";

interface Codec {
  readonly encode: (text: string, errors: string) => string;
  readonly decode: (data: string, errors: string) => string;
}

const BOM = "\xef\xbb\xbf";
/** The longest start of a UTF-8 sequence, complete or not, or else a stray byte (RFC 3629, section 4). */
const UTF8_SEQUENCE =
  /[\xc2-\xdf][\x80-\xbf]?|(?:\xe0[\xa0-\xbf]|\xed[\x80-\x9f]|[\xe1-\xec\xee\xef][\x80-\xbf])[\x80-\xbf]?|(?:\xf0[\x90-\xbf]|[\xf1-\xf3][\x80-\xbf]|\xf4[\x80-\x8f])[\x80-\xbf]{0,2}|[\x80-\xff]/g;

export const toBuffer = (data: string) => Buffer.from(data, "latin1");

function substitute(
  bad: string,
  errors: string,
  replacement: string,
  strict: () => PyException,
): string {
  if (errors === "strict") throw strict();
  if (errors === "ignore") return "";
  if (errors === "replace") return replacement;
  if (errors === "backslashreplace") return Array.from(bad, backslashEscape).join("");
  if (errors === "xmlcharrefreplace")
    return Array.from(bad, (one) => `&#${codePointOf(one)};`).join("");
  throw unsupported(`the error handler '${errors}'`);
}

function withoutUnencodable(
  name: string,
  text: string,
  errors: string,
  runs: RegExp,
  reason: string,
): string {
  return text.replace(runs, (bad, offset: number) => {
    const count = codePointLength(bad);
    return substitute(bad, errors, "?".repeat(count), () => {
      const start = codePointIndex(text, offset);
      return pyError(exceptions.UnicodeEncodeError, name, text, start, start + count, reason);
    });
  });
}

function undecodable(
  name: string,
  data: string,
  errors: string,
  bad: string,
  at: number,
  reason: string,
): string {
  return substitute(bad, errors, "\ufffd", () =>
    pyError(exceptions.UnicodeDecodeError, name, new PyBytes(data), at, at + bad.length, reason),
  );
}

function decodeUtf8(data: string, errors: string): string {
  const buffer = toBuffer(data);
  if (isUtf8(buffer)) return buffer.toString();
  return data.replace(UTF8_SEQUENCE, (sequence, at: number) => {
    if (isUtf8(toBuffer(sequence))) return toBuffer(sequence).toString();
    const cut =
      at + sequence.length === data.length ? "unexpected end of data" : "invalid continuation byte";
    return undecodable(
      "utf-8",
      data,
      errors,
      sequence,
      at,
      /^[\xc2-\xf4]/.test(sequence) ? cut : "invalid start byte",
    );
  });
}

const utf8: Codec = {
  encode: (text, errors) =>
    Buffer.from(
      withoutUnencodable("utf-8", text, errors, /\p{Cs}+/gu, "surrogates not allowed"),
    ).toString("latin1"),
  decode: decodeUtf8,
};

const ascii: Codec = {
  encode: (text, errors) =>
    withoutUnencodable("ascii", text, errors, /[\x80-\uffff]+/g, "ordinal not in range(128)"),
  decode: (data, errors) =>
    data.replace(/[\x80-\xff]/g, (bad, at: number) =>
      undecodable("ascii", data, errors, bad, at, "ordinal not in range(128)"),
    ),
};

const latin1: Codec = {
  encode: (text, errors) =>
    withoutUnencodable("latin-1", text, errors, /[\u0100-\uffff]+/g, "ordinal not in range(256)"),
  decode: (data) => data,
};

const utf8WithSignature: Codec = {
  encode: (text, errors) => BOM + utf8.encode(text, errors),
  decode: (data, errors) =>
    decodeUtf8(data.startsWith(BOM) ? data.slice(BOM.length) : data, errors),
};

/** Python follows IDNA 2003 and Node.js its successor, so only what both map alike is converted. */
function convertLabels(
  name: string,
  needsWork: (label: string) => boolean,
  convert: (label: string) => string,
): string {
  const labels = name.split(".").map((label) => (needsWork(label) ? convert(label) : label));
  const isPlain = (label: string) => /^[^.]{1,63}$/.test(label) && !/[ßẞς\u200c\u200d]/.test(label);
  const checked = name.endsWith(".") ? labels.slice(0, -1) : labels;
  if (name === "" || (checked.every(isPlain) && !/[ßẞς\u200c\u200d]/.test(name)))
    return labels.join(".");
  throw unsupported(`the idna encoding of '${name}'`);
}

const idna: Codec = {
  encode: (text) => convertLabels(text, (label) => !isAscii(label), domainToASCII),
  decode: (data) =>
    convertLabels(
      ascii.decode(data, "strict"),
      (label) => label.startsWith("xn--"),
      domainToUnicode,
    ),
};

const CODECS = new Map(
  Object.entries({
    utf8,
    utf8sig: utf8WithSignature,
    ascii,
    usascii: ascii,
    latin1,
    iso88591: latin1,
    idna,
  }),
);

function codecFor(encoding: Value): Codec {
  const name = toText(encoding, "argument 'encoding'");
  const codec = CODECS.get(name.toLowerCase().replace(/[-_ ]/g, ""));
  if (!codec)
    throw unsupported(`the encoding '${name}'`, "Use utf-8, utf-8-sig, ascii, latin-1 or idna.");
  return codec;
}

export function encode(text: string, encoding: Value = "utf-8", errors: Value = "strict"): string {
  return codecFor(encoding).encode(text, toText(errors, "argument 'errors'"));
}

export function decode(data: string, encoding: Value = "utf-8", errors: Value = "strict"): string {
  return codecFor(encoding).decode(data, toText(errors, "argument 'errors'"));
}

function describeFailure({ args }: PyException): string {
  const [encoding = "", object = "", start = 0, end = 0, reason = ""] = args;
  const [from, to] = [toIndex(start), toIndex(end)];
  const isBytes = object instanceof PyBytes;
  const first = (isBytes ? object.data[from] : [...str(object)][from]) ?? "";
  const one = isBytes
    ? `byte 0x${hexDigits(codePointOf(first), 2)}`
    : `character '${backslashEscape(first)}'`;
  const where =
    to === from + 1
      ? `${one} in position ${from}`
      : `${isBytes ? "bytes" : "characters"} in position ${from}-${to - 1}`;
  return `'${str(encoding)}' codec can't ${isBytes ? "decode" : "encode"} ${where}: ${str(reason)}`;
}

for (const type of [exceptions.UnicodeEncodeError, exceptions.UnicodeDecodeError]) {
  defineMethods(type, { "__str__()": describeFailure });
  for (const [at, name] of ["encoding", "object", "start", "end", "reason"].entries()) {
    defineGetters(type, { [name]: (self) => self.args[at] ?? null });
  }
}
