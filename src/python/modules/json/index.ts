import {
  call,
  callMethod,
  defineConstructor,
  defineMethods,
  getAttribute,
  isTruthy,
  type Keywords,
  nativeFunction,
  nativeFunctions,
  nativeType,
  PyBytes,
  PyObject,
  refuseMembers,
  strValue,
  toArray,
  toIndex,
  toText,
  typeError,
  typeName,
  typeOf,
  unsupported,
  type Value,
  valueError,
} from "../../runtime/index.ts";
import { decode } from "../../text/codecs.ts";
import { repeated } from "../../text/padding.ts";
import { byName, isAbsent, keywordsOf, type Members } from "../declare.ts";
import { decodeErrorType, decodeJson } from "./decode.ts";
import { encodeJson } from "./encode.ts";

const encoderType = nativeType<PyObject>("json.encoder.JSONEncoder");
encoderType.instancesHaveAttributes = true;
refuseMembers(encoderType, "iterencode");

defineConstructor(encoderType, "JSONEncoder(*args, **kwargs)", (cls) => new PyObject(cls));

defineMethods(encoderType, {
  "__init__(*, skipkeys?, ensure_ascii?, check_circular?, allow_nan?, sort_keys?, indent?, separators?, default?)":
    (
      self,
      skipkeys = false,
      ensure_ascii = true,
      _,
      allow_nan = true,
      sort_keys = false,
      indent = null,
      separators,
      fallback,
    ) => {
      const pair = isAbsent(separators)
        ? [indent === null ? ", " : ",", ": "]
        : toArray(separators);
      const [item_separator = null, key_separator = null] = pair;
      if (pair.length !== 2) throw valueError("separators must be a pair");
      const settings = {
        skipkeys,
        ensure_ascii,
        allow_nan,
        sort_keys,
        indent,
        item_separator,
        key_separator,
      };
      self.attributes = new Map([...(self.attributes ?? []), ...Object.entries(settings)]);
      if (!isAbsent(fallback)) self.attributes.set("default", fallback);
    },
  "default(o)": (_, value) => {
    throw typeError(`Object of type ${typeOf(value).name} is not JSON serializable`);
  },
  "encode(o)": (self, value) => {
    const setting = (name: string) => getAttribute(self, name);
    const indent = setting("indent");
    return encodeJson(value, {
      skipKeys: isTruthy(setting("skipkeys")),
      ensureAscii: isTruthy(setting("ensure_ascii")),
      allowNan: isTruthy(setting("allow_nan")),
      sortKeys: isTruthy(setting("sort_keys")),
      indent: indent === null ? null : (strValue(indent) ?? repeated(" ", toIndex(indent))),
      itemSeparator: toText(setting("item_separator")),
      keySeparator: toText(setting("key_separator")),
      fallback: (other) => callMethod(self, "default", [other]),
    });
  },
});

function dumps(value: Value, cls: Value | undefined, settings: Keywords): Value {
  return callMethod(call(cls ?? encoderType, [], keywordsOf(settings)), "encode", [value]);
}

const loads = nativeFunction(
  "loads(s, *, cls?, object_hook?, parse_float?, parse_int?, parse_constant?, object_pairs_hook?, strict?)",
  (
    source,
    cls,
    objectHook = null,
    floatHook = null,
    intHook = null,
    parseConstant = null,
    pairsHook = null,
    strict = true,
  ) => {
    if (!isAbsent(cls)) throw unsupported("json.loads with cls", "Pass object_hook.");
    const text = source instanceof PyBytes ? decode(source.data, "utf-8-sig") : strValue(source);
    if (text === undefined)
      throw typeError(`the JSON object must be str, bytes or bytearray, not ${typeName(source)}`);
    return decodeJson(text, {
      objectHook,
      floatHook,
      intHook,
      parseConstant,
      pairsHook,
      strict: isTruthy(strict),
    });
  },
);

export const json: Members = {
  loads,
  ...byName(decodeErrorType, encoderType),
  ...nativeFunctions({
    "dumps(obj, *, cls?, **kwargs)": dumps,
    "dump(obj, fp, *, cls?, **kwargs)": (value, file, cls, settings) => {
      callMethod(file, "write", [dumps(value, cls, settings)]);
    },
    "load(fp, **kwargs)": (file, settings) =>
      call(loads, [callMethod(file, "read", [])], keywordsOf(settings)),
  }),
};

export const jsonDecoder: Members = byName(decodeErrorType);
