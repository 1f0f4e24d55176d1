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
  toText,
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

const outputType = nativeType("_io.TextIOWrapper");

defineMethods(outputType, {
  "write(text, /)": (_, text) => {
    state.print(toText(text, "write() argument"));
    return lengthOf(text);
  },
  "flush()": () => null,
});

export const sys: Members = {
  stdout: new PyObject(outputType),
  maxsize: 2n ** 63n - 1n,
  maxunicode: 0x10ffff,
  float_info: new PyTuple(FLOAT_INFO, floatInfoType),
  ...nativeFunctions({
    "exit(*status)": (status) => {
      throw pyError(exceptions.SystemExit, ...status);
    },
  }),
};
