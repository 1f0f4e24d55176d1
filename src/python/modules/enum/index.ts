import {
  binary,
  defineClassMethods,
  defineDataHooks,
  defineGetters,
  defineMethods,
  defineOperator,
  defineStaticMethods,
  equals,
  format,
  getIterator,
  intType,
  intValue,
  isInstance,
  NotImplemented,
  nativeFunction,
  nativeFunctions,
  normalizeInt,
  PyDict,
  PyList,
  type PyObject,
  type PyType,
  repr,
  sortValues,
  storeAttribute,
  str,
  strType,
  toArray,
  toInt,
  toText,
  unsupported,
  type Value,
  valueError,
} from "../../runtime/index.ts";
import { bitLength } from "../../types/ratio.ts";
import { nativeTypeOf, toClass } from "../abc.ts";
import { byName, type Members } from "../declare.ts";
import { autoType } from "./auto.ts";
import {
  allocateMember,
  canonicalMembers,
  distinctMembers,
  enumMeta,
  enumType,
  memberFor,
  memberTable,
  nameOf,
  valueIn,
} from "./members.ts";

const subtype = (name: string, ...bases: PyType[]) =>
  nativeTypeOf<PyObject>(enumMeta, `enum.${name}`, ...bases);
const greatest = (values: Value) => sortValues(toArray(values)).at(-1);

defineGetters(enumType, { name: nameOf, value: valueIn });
defineClassMethods(enumType, { "_missing_(value)": () => null });
defineStaticMethods(enumType, {
  "_generate_next_value_(name, start, count, last_values)": (_name, _start, _count, values) =>
    binary("+", greatest(values) ?? 0, 1),
});
defineMethods(enumType, {
  "__repr__()": (self) =>
    `<${self.type.name}${nameOf(self) === null ? "" : `.${nameOf(self)}`}: ${repr(valueIn(self))}>`,
  "__str__()": (self) =>
    nameOf(self) === null
      ? `${self.type.name}(${repr(valueIn(self))})`
      : `${self.type.name}.${nameOf(self)}`,
  "__format__(format_spec, /)": (self, spec) => format(str(self), toText(spec)),
  "__copy__()": (self) => self,
  "__deepcopy__(memo, /)": (self) => self,
});
defineDataHooks(enumType, { toJson: valueIn });

const flagType = subtype("Flag", enumType);
const bitsOf = (member: PyObject) => BigInt(toInt(valueIn(member)));
const partsOf = (type: PyType, bits: bigint) =>
  canonicalMembers(type).filter((member) => bitsOf(member) & bits);
const allBits = (type: PyType) =>
  distinctMembers(type).reduce((all, member) => all | bitsOf(member), 0n);

/** A combination without a name of its own, made once so that `is` holds. */
function combination(type: PyType, value: Value): Value {
  const int = intValue(value);
  if (int === undefined || !type.isMutable) return null;
  if (BigInt(int) & ~allBits(type)) {
    if (int < 0 || type.isSubtypeOf(intType))
      throw unsupported(`a ${type.name} with bits that no member has`);
    return null;
  }
  const stored = type.members.get("_value2member_map_");
  const made = stored instanceof PyDict ? stored : new PyDict();
  type.members.set("_value2member_map_", made);
  if (!made.has(int)) {
    const member = allocateMember(type, int);
    storeAttribute(member, "_name_", partsOf(type, BigInt(int)).map(nameOf).join("|") || null);
    made.set(int, member);
  }
  return made.get(int) ?? null;
}

flagType.members.set("_numeric_repr_", nativeFunction("repr(obj, /)", repr));
defineClassMethods(flagType, { "_missing_(value)": combination });
defineStaticMethods(flagType, {
  "_generate_next_value_(name, start, count, last_values)": (_name, _start, _count, values) =>
    normalizeInt(1n << BigInt(bitLength(BigInt(toInt(greatest(values) ?? 0))))),
});

const intFlagType = subtype("IntFlag", intType, flagType);

for (const type of [flagType, intFlagType]) {
  for (const [stem, operator] of [
    ["or", "|"],
    ["and", "&"],
    ["xor", "^"],
  ] as const) {
    const combine = (self: PyObject, other: Value) => {
      const bits = isInstance(other, self.type)
        ? valueIn(other as PyObject)
        : type === intFlagType
          ? intValue(other)
          : undefined;
      return bits === undefined
        ? NotImplemented
        : memberFor(self.type, binary(operator, valueIn(self), bits));
    };
    defineOperator(type, `__${stem}__`, combine);
    defineOperator(type, `__r${stem}__`, combine);
  }
  defineMethods(type, {
    "__invert__()": (self) =>
      memberFor(self.type, normalizeInt(allBits(self.type) & ~bitsOf(self))),
    "__bool__()": (self) => bitsOf(self) !== 0n,
    "__len__()": (self) => partsOf(self.type, bitsOf(self)).length,
    "__iter__()": (self) => getIterator(new PyList(partsOf(self.type, bitsOf(self)))),
    "__contains__(other, /)": (self, other) => equals(binary("&", self, other), other),
  });
}

const intEnumType = subtype("IntEnum", intType, enumType);
const strEnumType = subtype("StrEnum", strType, enumType);

defineStaticMethods(strEnumType, {
  "_generate_next_value_(name, start, count, last_values)": (name) => toText(name).toLowerCase(),
});

for (const type of [intEnumType, strEnumType, intFlagType]) {
  defineMethods(type, {
    "__str__()": (self) => str(valueIn(self)),
    "__format__(format_spec, /)": (self, spec) => format(valueIn(self), toText(spec)),
  });
}

export const enumerations: Members = {
  EnumMeta: enumMeta,
  ...byName(enumMeta, enumType, flagType, intEnumType, intFlagType, strEnumType, autoType),
  ...nativeFunctions({
    "unique(enumeration)": (type) => {
      const aliases = [...memberTable(toClass(type))].filter(
        ([name, member]) => name !== nameOf(member),
      );
      const listed = aliases.map(([name, member]) => `${name} -> ${nameOf(member)}`).join(", ");
      if (listed) throw valueError(`duplicate values found in ${repr(type)}: ${listed}`);
      return type;
    },
  }),
};
