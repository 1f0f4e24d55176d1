import { complexType } from "../types/complex.ts";
import "../types/index.ts";
import {
  boolType,
  builtinExceptions,
  bytearrayType,
  bytesType,
  classMethodType,
  dictType,
  Ellipsis,
  exceptions,
  floatType,
  frozensetType,
  intType,
  listType,
  NotImplemented,
  nativeFunction,
  objectType,
  propertyType,
  pyError,
  setType,
  sliceType,
  staticMethodType,
  strType,
  tupleType,
  typeType,
  type Value,
} from "../runtime/index.ts";
import { rangeType } from "../types/range.ts";
import { superType } from "../types/super.ts";
import { aggregates } from "./aggregates.ts";
import { conversions } from "./conversions.ts";
import { iterators } from "./iterators.ts";
import { reflection } from "./reflection.ts";

const types = [
  boolType,
  bytearrayType,
  bytesType,
  classMethodType,
  complexType,
  dictType,
  floatType,
  frozensetType,
  intType,
  listType,
  objectType,
  propertyType,
  rangeType,
  setType,
  sliceType,
  staticMethodType,
  strType,
  superType,
  tupleType,
  typeType,
  ...builtinExceptions,
];

const exit = nativeFunction("exit(code?)", (code = null) => {
  throw pyError(exceptions.SystemExit, code);
});

/** The names that every program starts with, apart from the host's. */
export const languageBuiltins: Readonly<Record<string, Value>> = {
  ...Object.fromEntries(types.map((type) => [type.name, type])),
  ...aggregates,
  ...conversions,
  ...iterators,
  ...reflection,
  exit,
  quit: exit,
  Ellipsis,
  NotImplemented,
  EnvironmentError: exceptions.OSError,
  IOError: exceptions.OSError,
  __name__: "__main__",
  __debug__: true,
  true: true,
  false: false,
  null: null,
};
