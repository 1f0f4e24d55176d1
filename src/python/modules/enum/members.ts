/** How a class statement becomes an enumeration, and what the class itself can then do. */
import {
  attributeError,
  bindMember,
  call,
  callMethod,
  callSpecial,
  createClass,
  defineGetters,
  defineMethods,
  equals,
  getItem,
  getIterator,
  intValue,
  isInstance,
  keyError,
  layoutOf,
  MethodWrapper,
  objectType,
  PyBoxed,
  PyDict,
  PyList,
  PyMethod,
  PyObject,
  PyTuple,
  type PyType,
  repr,
  storeAttribute,
  str,
  strValue,
  toArray,
  toText,
  typeError,
  typeName,
  typeOf,
  unsupported,
  type Value,
  valueError,
} from "../../runtime/index.ts";
import { type ClassRequest, metaclass, nativeTypeOf } from "../abc.ts";
import { nameList } from "../collections/named-tuple.ts";
import { Auto } from "./auto.ts";

export const enumMeta = metaclass("enum.EnumType", buildEnum);
export const enumType = nativeTypeOf<PyObject>(enumMeta, "enum.Enum");

export const nameOf = (member: PyObject) => member.attributes?.get("_name_") ?? null;
export const valueIn = (member: PyObject) => member.attributes?.get("_value_") ?? null;

/** Members by name, aliases included. */
export function memberTable(type: PyType): Map<Value, PyObject> {
  const table = type.members.get("_member_map_");
  return table instanceof PyDict ? (table.entries as Map<Value, PyObject>) : new Map();
}

export const distinctMembers = (type: PyType) => [...new Set(memberTable(type).values())];

function isMemberEntry([name, value]: [string, Value]): boolean {
  const isDescriptor =
    value instanceof PyMethod ||
    value instanceof MethodWrapper ||
    typeOf(value).lookup("__get__") !== undefined;
  return !isDescriptor && !/^_\w+_$|^__|^_\w+__\w/.test(name);
}

/** An instance of the class that holds `value`, made as its data type would make it. */
export function allocateMember(type: PyType, value: Value): PyObject {
  const args = value instanceof PyTuple ? [...value.items] : [value];
  const allocate = type.lookup("__new_member__") ?? layoutOf(type).members.get("__new__");
  const isPlain = allocate === objectType.members.get("__new__");
  const member = isPlain
    ? new PyObject(type)
    : call(bindMember(allocate ?? null, undefined, type), [type, ...args]);
  if (!(member instanceof PyObject && member.type === type))
    throw typeError("__new__ must return an instance of the enumeration");
  if (!member.attributes?.has("_value_"))
    storeAttribute(member, "_value_", member instanceof PyBoxed ? member.value : value);
  return member;
}

function addMember(type: PyType, table: PyDict, name: string, value: Value): void {
  const fresh = allocateMember(type, value);
  storeAttribute(fresh, "_name_", name);
  if (type.mro.some((base) => base.isMutable && base.members.has("__init__"))) {
    callSpecial(fresh, "__init__", value instanceof PyTuple ? [...value.items] : [value]);
  }
  const member =
    distinctMembers(type).find((earlier) => equals(valueIn(earlier), valueIn(fresh))) ?? fresh;
  table.set(name, member);
  type.members.set(name, member);
}

function buildEnum({ name, bases, namespace, metatype }: ClassRequest): PyType {
  const closed = bases.find((base) => memberTable(base).size > 0);
  if (closed) throw typeError(`<enum '${name}'> cannot extend ${repr(closed)}`);
  if (namespace.has("_ignore_")) throw unsupported("_ignore_ in an enum");
  if (!bases.at(-1)?.isSubtypeOf(enumType))
    throw typeError("the last base of an enum must be an enum type");
  const entries = [...namespace].filter(isMemberEntry);
  if (
    entries.some(
      ([, value]) => value instanceof PyTuple && value.items.some((item) => item instanceof Auto),
    )
  ) {
    throw unsupported("auto() inside a tuple");
  }
  for (const [key] of entries) namespace.delete(key);
  const type = createClass(name, bases, namespace, metatype);
  const table = new PyDict();
  type.members.set("_member_map_", table);
  if (namespace.has("__new__"))
    type.members.set("__new_member__", type.members.get("__new__") ?? null);
  // A data type mixed in before `Enum` does not decide how members are shown.
  const displaying = type.mro.filter((base) => base.isMutable || base.isSubtypeOf(enumType));
  for (const method of ["__repr__", "__str__", "__format__"]) {
    type.members.set(
      method,
      displaying.find((base) => base.members.has(method))?.members.get(method) ?? null,
    );
  }
  const values: Value[] = [];
  for (const [key, written] of entries) {
    const generate = () =>
      callMethod(type, "_generate_next_value_", [key, 1, values.length, new PyList([...values])]);
    const value = Auto.settle(written, generate);
    values.push(value);
    addMember(type, table, key, value);
  }
  // Members called `name` or `value` hide the getters of those names.
  for (const member of distinctMembers(type)) {
    if (table.has("name")) storeAttribute(member, "name", nameOf(member));
    if (table.has("value")) storeAttribute(member, "value", valueIn(member));
  }
  return type;
}

export function memberFor(type: PyType, value: Value): Value {
  if (isInstance(value, type)) return value;
  const member =
    distinctMembers(type).find((known) => equals(valueIn(known), value)) ??
    callMethod(type, "_missing_", [value]);
  if (member === null) throw valueError(`${repr(value)} is not a valid ${type.qualifiedName}`);
  return member;
}

/** `Enum("Color", "red green")`, or the same with pairs or a dict. */
function functionalEnum(base: PyType, name: Value, names: Value, start: Value): PyType {
  const items = names instanceof PyDict ? toArray(callMethod(names, "items", [])) : nameList(names);
  const entries = items.map((item, at): [string, Value] => {
    if (strValue(item) === undefined) return [toText(getItem(item, 0)), getItem(item, 1)];
    return [toText(item), at === 0 && start !== 1 ? start : new Auto()];
  });
  return buildEnum({
    name: str(name),
    bases: [base],
    namespace: new Map(entries),
    metatype: base.type,
    keywords: undefined,
  });
}

/** What iterating the class gives. A flag's named combinations are aliases, like repeated values. */
export function canonicalMembers(type: PyType): PyObject[] {
  const isSingleBit = (member: PyObject) =>
    /^10*$/.test(intValue(valueIn(member))?.toString(2) ?? "");
  return type.lookup("_numeric_repr_")
    ? distinctMembers(type).filter(isSingleBit)
    : distinctMembers(type);
}

defineGetters(enumMeta, { __members__: (type) => PyDict.from(memberTable(type)) });
defineMethods(enumMeta, {
  "__call__(value, names?, *, start?, type!, module!, qualname!)": (
    type,
    value,
    names,
    start = 1,
  ) => (names === undefined ? memberFor(type, value) : functionalEnum(type, value, names, start)),
  "__getitem__(name, /)": (type, name) => {
    const member = memberTable(type).get(name);
    if (!member) throw keyError(name);
    return member;
  },
  "__contains__(member, /)": (type, member) => {
    if (isInstance(member, enumType)) return isInstance(member, type);
    throw typeError(`unsupported operand type(s) for 'in': '${typeName(member)}' and 'EnumType'`);
  },
  "__setattr__(name, value, /)": (type, name, value) => {
    if (memberTable(type).has(name)) throw attributeError(`cannot reassign member ${repr(name)}`);
    storeAttribute(type, toText(name), value);
  },
  "__iter__()": (type) => getIterator(new PyList(canonicalMembers(type))),
  "__reversed__()": (type) => getIterator(new PyList(canonicalMembers(type).reverse())),
  "__len__()": (type) => canonicalMembers(type).length,
  "__bool__()": () => true,
  "__repr__()": (type) => `<${type.lookup("_numeric_repr_") ? "flag" : "enum"} '${type.name}'>`,
});
