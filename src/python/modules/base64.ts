import {
  exceptions,
  isTruthy,
  nativeFunctions,
  nativeType,
  PyBytes,
  pyError,
  strValue,
  type Value,
  valueError,
} from "../runtime/index.ts";
import { toBytes } from "../text/bytes-methods.ts";
import { isAscii } from "../text/code-points.ts";
import { toBuffer } from "../text/codecs.ts";
import { byName, type Members } from "./declare.ts";

const errorType = nativeType("binascii.Error", exceptions.ValueError);

const encoded = (data: Value) => toBuffer(toBytes(data)).toString("base64");

function textOf(data: Value): string {
  const text = strValue(data);
  if (text !== undefined && !isAscii(text))
    throw valueError("string argument should contain only ASCII characters");
  return text ?? toBytes(data);
}

/** Other characters are skipped, and so is any `=` that does not complete a group of four. */
function decoded(text: string): PyBytes {
  let digits = "";
  for (const [, run = "", padding = ""] of text
    .replace(/[^A-Za-z\d+/=]/g, "")
    .matchAll(/([^=]+)(=*)/g)) {
    digits += run;
    if (digits.length % 4 >= 2 && (digits.length % 4) + padding.length >= 4)
      return fromDigits(digits);
  }
  if (digits.length % 4 === 0) return fromDigits(digits);
  const excess = `Invalid base64-encoded string: number of data characters (${digits.length}) cannot be 1 more than a multiple of 4`;
  throw pyError(errorType, digits.length % 4 === 1 ? excess : "Incorrect padding");
}

const fromDigits = (digits: string) =>
  new PyBytes(Buffer.from(digits, "base64").toString("latin1"));

export const base64: Members = nativeFunctions({
  "b64encode(s, altchars!)": (data) => new PyBytes(encoded(data)),
  "standard_b64encode(s)": (data) => new PyBytes(encoded(data)),
  "urlsafe_b64encode(s)": (data) =>
    new PyBytes(encoded(data).replaceAll("+", "-").replaceAll("/", "_")),
  "b64decode(s, altchars!, validate?)": (data, _alphabet, validate = false) => {
    if (isTruthy(validate) && !/^[A-Za-z\d+/]*={0,2}$/.test(textOf(data)))
      throw pyError(errorType, "Only base64 data is allowed");
    return decoded(textOf(data));
  },
  "standard_b64decode(s)": (data) => decoded(textOf(data)),
  "urlsafe_b64decode(s)": (data) => decoded(textOf(data).replaceAll("-", "+").replaceAll("_", "/")),
});

export const binascii: Members = byName(errorType);
