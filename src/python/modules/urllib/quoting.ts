import {
  call,
  callMethod,
  findAttribute,
  isIterable,
  isTruthy,
  nativeFunction,
  nativeFunctions,
  PyBytes,
  PyDict,
  PyList,
  PyTuple,
  repr,
  str,
  strValue,
  toArray,
  toText,
  typeError,
  type Value,
  valueError,
} from "../../runtime/index.ts";
import { decode, encode } from "../../text/codecs.ts";
import { hexDigits } from "../../text/quoting.ts";
import type { Members, Optional } from "../declare.ts";

function bytesOf(value: Value, encoding?: Value, errors?: Value): string {
  if (value instanceof PyBytes) return value.data;
  return encode(toText(value, "quote() argument"), encoding ?? undefined, errors ?? undefined);
}

function quote(value: Value, safe: Optional = "/", encoding?: Value, errors?: Value): string {
  const kept = bytesOf(safe);
  return bytesOf(value, encoding, errors).replace(/[^\w.~-]/g, (byte) =>
    byte < "\x80" && kept.includes(byte)
      ? byte
      : `%${hexDigits(byte.charCodeAt(0), 2).toUpperCase()}`,
  );
}

const quotePlus = nativeFunction(
  "quote_plus(string, safe?, encoding?, errors?)",
  (value, safe = "", encoding, errors) =>
    quote(value, `${bytesOf(safe)} `, encoding, errors).replaceAll(" ", "+"),
);

function unquote(value: Value, encoding?: Value, errors: Optional = "replace"): string {
  const text = value instanceof PyBytes ? decode(value.data) : toText(value);
  const toByte = (_: string, hex: string) => String.fromCharCode(Number.parseInt(hex, 16));
  return text.replace(/[^\x80-\uffff]+/g, (run) =>
    decode(run.replace(/%([\da-f]{2})/gi, toByte), encoding, errors),
  );
}

const unquotePlus = (value: Value, encoding?: Value, errors?: Value) =>
  unquote(toText(value).replaceAll("+", " "), encoding, errors);

function queryPairs(
  query: Value,
  keepBlank: Optional = false,
  strict: Optional = false,
  separator: Optional = "&",
): [string, string][] {
  const fields = query === "" ? [] : toText(query).split(toText(separator));
  return fields.flatMap((field): [string, string][] => {
    const [name = "", ...rest] = field.split("=");
    if (rest.length === 0 && isTruthy(strict)) throw valueError(`bad query field: ${repr(field)}`);
    const value = rest.join("=");
    return field && (value || isTruthy(keepBlank)) ? [[unquotePlus(name), unquotePlus(value)]] : [];
  });
}

export const quoting: Members = {
  quote_plus: quotePlus,
  ...nativeFunctions({
    "quote(string, safe?, encoding?, errors?)": quote,
    "unquote(string, encoding?, errors?)": unquote,
    "unquote_plus(string, encoding?, errors?)": unquotePlus,
    "parse_qsl(qs, keep_blank_values?, strict_parsing?, *, separator?)": (...args) =>
      new PyList(queryPairs(...args).map((pair) => new PyTuple(pair))),
    "parse_qs(qs, keep_blank_values?, strict_parsing?, *, separator?)": (...args) => {
      const lists = new Map<string, PyList>();
      for (const [name, value] of queryPairs(...args)) {
        if (!lists.has(name)) lists.set(name, new PyList([]));
        lists.get(name)?.items.push(value);
      }
      return PyDict.from(lists);
    },
    "urlencode(query, doseq?, safe?, *, quote_via?, encoding!, errors!)": (
      query,
      spread = false,
      safe = "",
      via = quotePlus,
    ) => {
      const isText = (value: Value) => value instanceof PyBytes || strValue(value) !== undefined;
      const quoted = (value: Value) => str(call(via, [isText(value) ? value : str(value), safe]));
      const fields = toArray(
        findAttribute(query, "items") ? callMethod(query, "items", []) : query,
      ).flatMap((pair) => {
        if (isText(pair)) throw typeError("not a valid non-string sequence or mapping object");
        const [name = null, value = null] = toArray(pair);
        const values =
          isTruthy(spread) && !isText(value) && isIterable(value) ? toArray(value) : [value];
        return values.map((item) => `${quoted(name)}=${quoted(item)}`);
      });
      return fields.join("&");
    },
  }),
};
