/** Built-ins that ask about a value's class and attributes. */

import {
  callSpecial,
  deleteAttribute,
  findAttribute,
  getAttribute,
  hashOf,
  identityOf,
  isCallable,
  isInstance,
  isTruthy,
  nativeFunctions,
  objectType,
  PyList,
  PyObject,
  PyTuple,
  PyType,
  perRun,
  setAttribute,
  sortValues,
  strValue,
  toArray,
  typeError,
  typeName,
  typeOf,
  typeType,
  unsupported,
  type Value,
} from "../runtime/index.ts";
import { TypeUnion } from "../types/generic-alias.ts";

function passes(value: Value, wanted: Value, hook: string, complaint: string): boolean {
  if (wanted instanceof PyTuple || wanted instanceof TypeUnion) {
    const options = wanted instanceof PyTuple ? wanted.items : wanted.options;
    return options.some((option) => passes(value, option, hook, complaint));
  }
  const verdict = callSpecial(wanted, hook, [value]);
  if (verdict === undefined) throw typeError(complaint);
  return isTruthy(verdict);
}

export function isInstanceOf(value: Value, wanted: Value): boolean {
  if (wanted instanceof PyType && wanted.type === typeType) return isInstance(value, wanted);
  const complaint = "isinstance() arg 2 must be a type, a tuple of types, or a union";
  return passes(value, wanted, "__instancecheck__", complaint);
}

function attributeName(name: Value): string {
  const text = strValue(name);
  if (text !== undefined) return text;
  throw typeError(`attribute name must be string, not '${typeName(name)}'`);
}

export function attributeNames(value: Value): string[] {
  const types = value instanceof PyType ? value.mro : typeOf(value).mro;
  const own = value instanceof PyObject ? (value.attributes?.keys() ?? []) : [];
  return [...new Set([...own, ...types.flatMap((type) => [...type.members.keys()])])];
}

/** Equal ints and strings are one object here, so they share an identity. */
const primitiveIdentities = perRun(() => new Map<Value, PyObject>());

function identity(value: Value): number {
  if (value instanceof PyObject) return identityOf(value);
  const standIn = primitiveIdentities().get(value) ?? new PyObject(objectType);
  primitiveIdentities().set(value, standIn);
  return identityOf(standIn);
}

/** The compiler answers these calls where it can see them. */
function refuseIndirect(name: string): never {
  throw unsupported(`${name}() in a class body, or under another name,`);
}

export const reflection = nativeFunctions({
  "isinstance(object, class, /)": isInstanceOf,
  "issubclass(class, base, /)": (type, wanted) => {
    const complaint = "issubclass() arg 2 must be a class, a tuple of classes, or a union";
    return passes(type, wanted, "__subclasscheck__", complaint);
  },
  "callable(object, /)": isCallable,
  "hash(object, /)": hashOf,
  "id(object, /)": identity,
  "hasattr(object, name, /)": (owner, name) =>
    findAttribute(owner, attributeName(name)) !== undefined,
  "getattr(object, name, default?, /)": (owner, name, fallback) => {
    if (fallback === undefined) return getAttribute(owner, attributeName(name));
    const found = findAttribute(owner, attributeName(name));
    return found === undefined ? fallback : found;
  },
  "setattr(object, name, value, /)": (owner, name, value) =>
    setAttribute(owner, attributeName(name), value),
  "delattr(object, name, /)": (owner, name) => deleteAttribute(owner, attributeName(name)),
  "globals()": () => refuseIndirect("globals"),
  "locals()": () => refuseIndirect("locals"),
  "vars(object?, /)": (owner) => {
    if (owner === undefined) refuseIndirect("vars");
    const attributes = findAttribute(owner, "__dict__");
    if (attributes === undefined) throw typeError("vars() argument must have __dict__ attribute");
    return attributes;
  },
  "dir(object?, /)": (owner) => {
    if (owner === undefined) throw unsupported("dir() without an argument");
    const listed = callSpecial(owner, "__dir__", []);
    return new PyList(sortValues(listed === undefined ? attributeNames(owner) : toArray(listed)));
  },
});
