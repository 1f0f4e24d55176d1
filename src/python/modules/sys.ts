import {
  defineMethods,
  exceptions,
  lengthOf,
  nativeFunctions,
  nativeType,
  PyObject,
  PyTuple,
  pyError,
  state,
  toIndex,
  toText,
  valueError,
} from "../runtime/index.ts";
import { resultTuple } from "./collections/named-tuple.ts";
import { float, type Members } from "./declare.ts";

const floatInfoType = resultTuple(
  "sys.float_info",
  "max max_exp max_10_exp min min_exp min_10_exp dig mant_dig epsilon radix rounds",
  true,
);
const FLOAT_INFO = [
  float(Number.MAX_VALUE),
  1024,
  308,
  float(2.2250738585072014e-308),
  -1021,
  -307,
  15,
  53,
  float(Number.EPSILON),
  2,
  1,
];

const versionType = resultTuple("sys.version_info", "major minor micro releaselevel serial", true);

const outputType = nativeType("_io.TextIOWrapper");
const stdout = new PyObject(outputType);

defineMethods(outputType, {
  "write(text, /)": (self, text) => {
    const written = toText(text, "write() argument");
    if (self === stdout) state.print(written);
    return lengthOf(text);
  },
  "flush()": () => null,
});

export const sys: Members = {
  stdout,
  stderr: new PyObject(outputType),
  version_info: new PyTuple([3, 11, 7, "final", 0], versionType),
  maxsize: 2n ** 63n - 1n,
  maxunicode: 0x10ffff,
  float_info: new PyTuple(FLOAT_INFO, floatInfoType),
  ...nativeFunctions({
    "getrecursionlimit()": () => state.maxFrames,
    "setrecursionlimit(limit, /)": (limit) => {
      if (toIndex(limit) < 1) throw valueError("recursion limit must be greater or equal than 1");
      state.maxFrames = toIndex(limit);
    },
    "exc_info()": () => new PyTuple([state.handling?.type ?? null, state.handling, null]),
    "exception()": () => state.handling,
    "intern(string, /)": (text) => toText(text, "intern() argument"),
    "exit(*status)": (status) => {
      throw pyError(exceptions.SystemExit, ...status);
    },
  }),
};
