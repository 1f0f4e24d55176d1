import {
  call,
  dictType,
  getAttribute,
  isTruthy,
  nativeFunction,
  nativeFunctions,
  nativeType,
  nested,
  PyDict,
  PyList,
  type PyObject,
  PyTuple,
  PyType,
  tupleType,
  typeError,
  typeOf,
  type Value,
  valueError,
} from "../../runtime/index.ts";
import { allowSubscript } from "../../types/generic-alias.ts";
import { deepCopy } from "../copy.ts";
import { byName, keywordsOf, type Members } from "../declare.ts";
import { declaredFields, type Field, field, fieldType, MISSING } from "./fields.ts";
import { frozenErrorType, generateMethods } from "./generate.ts";

const initVarType = nativeType("dataclasses.InitVar");
allowSubscript(initVarType);

const dataclass = nativeFunction(
  "dataclass(cls?, /, *, init?, repr?, eq?, order?, unsafe_hash?, frozen?, match_args?, kw_only?, slots?)",
  (
    cls = null,
    init = true,
    repr = true,
    eq = true,
    order = false,
    unsafeHash = false,
    frozen = false,
    matchArgs = true,
    keywordOnly = false,
  ) => {
    const decorate = (type: Value) => {
      if (!(type instanceof PyType && type.isMutable))
        throw typeError("dataclass() needs a class of the program's own");
      if (isTruthy(order) && !isTruthy(eq)) throw valueError("eq must be true if order is true");
      return generateMethods(type as PyType<PyObject>, {
        init: isTruthy(init),
        repr: isTruthy(repr),
        eq: isTruthy(eq),
        order: isTruthy(order),
        unsafeHash: isTruthy(unsafeHash),
        frozen: isTruthy(frozen),
        matchArgs: isTruthy(matchArgs),
        keywordOnly: isTruthy(keywordOnly),
      });
    };
    return cls === null ? nativeFunction("dataclass(cls)", decorate) : decorate(cls);
  },
);

const stored = (fields: Field[]) => fields.filter(({ initOnly }) => !initOnly);

function instanceFields(value: Value, caller: string): Field[] {
  const fields = value instanceof PyType ? undefined : declaredFields(value);
  if (!fields) throw typeError(`${caller}() should be called on dataclass instances`);
  return fields;
}

/** Copies a value, remaking each dataclass in it from its names and values. */
function flatten(value: Value, remake: (entries: [string, Value][]) => Value): Value {
  const inner = (member: Value) => nested(() => flatten(member, remake));
  const fields = value instanceof PyType ? undefined : declaredFields(value);
  if (fields)
    return remake(stored(fields).map(({ name }) => [name, inner(getAttribute(value, name))]));
  if (value instanceof PyList) return new PyList(value.items.map(inner), value.type);
  if (value instanceof PyTuple) return new PyTuple(value.items.map(inner), value.type);
  if (!(value instanceof PyDict)) return deepCopy(value);
  return call(value.type, [
    new PyList(Array.from(value.entries, (entry) => new PyTuple(entry.map(inner)))),
  ]);
}

export const dataclasses: Members = {
  dataclass,
  field,
  MISSING,
  KW_ONLY: nativeType("dataclasses._KW_ONLY_TYPE"),
  ...byName(fieldType, frozenErrorType, initVarType),
  ...nativeFunctions({
    "is_dataclass(obj)": (value) => declaredFields(value) !== undefined,
    "fields(class_or_instance)": (subject) => {
      const fields = declaredFields(subject);
      if (!fields) throw typeError("must be called with a dataclass type or instance");
      return new PyTuple(stored(fields));
    },
    "asdict(obj, *, dict_factory?)": (value, factory = dictType) => {
      instanceFields(value, "asdict");
      return flatten(value, (entries) =>
        call(factory, [new PyList(entries.map((entry) => new PyTuple(entry)))]),
      );
    },
    "astuple(obj, *, tuple_factory?)": (value, factory = tupleType) => {
      instanceFields(value, "astuple");
      return flatten(value, (entries) =>
        call(factory, [new PyList(entries.map(([, item]) => item))]),
      );
    },
    "replace(obj, /, **changes)": (value, changes) => {
      const fields = stored(instanceFields(value, "replace"));
      const fixed = fields.find(({ init, name }) => !init && changes.has(name));
      if (fixed)
        throw valueError(
          `field ${fixed.name} is declared with init=False, it cannot be specified with replace()`,
        );
      const kept = fields
        .filter(({ init }) => init)
        .map(({ name }) => [name, getAttribute(value, name)] as const);
      return call(typeOf(value), [], keywordsOf([...kept, ...changes]));
    },
  }),
};
