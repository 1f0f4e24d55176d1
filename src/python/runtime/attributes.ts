import { NativeGetter, PyMethod } from "./callables.ts";
import { bindMember, call, callMember, callSpecial } from "./calls.ts";
import { PyRecord } from "./dict.ts";
import { attributeError, exceptions, isRaised, PyException, typeError } from "./errors.ts";
import {
  type Keywords,
  objectType,
  PyObject,
  PyType,
  typeName,
  typeOf,
  type Value,
} from "./values.ts";

/** Keeps what was asked of what, so that a hint is worked out only if this ends the program. */
export class MissingAttribute extends PyException {
  readonly owner: Value;
  readonly name: string;

  constructor(owner: Value, name: string) {
    const subject =
      owner instanceof PyType ? `type object '${owner.name}'` : `'${typeName(owner)}' object`;
    super(exceptions.AttributeError, [`${subject} has no attribute '${name}'`]);
    this.owner = owner;
    this.name = name;
  }
}

/** An object that answers for attributes before its type does, as `super()` must. */
export abstract class AttributeProxy extends PyObject {
  abstract attribute(name: string): Value | undefined;
}

function isDataDescriptor(member: Value | undefined): member is PyObject {
  if (!(member instanceof PyObject) || member instanceof PyMethod) return false;
  return member instanceof NativeGetter || member.type.lookup("__set__") !== undefined;
}

/** `object.__getattribute__`, giving `undefined` for a missing attribute. */
export function lookupAttribute(owner: Value, name: string): Value | undefined {
  let field: Value | undefined;
  if (owner instanceof PyRecord) field = owner.get(name);
  else if (owner instanceof AttributeProxy) field = owner.attribute(name);
  if (field !== undefined) return field;
  const type = typeOf(owner);
  const member = type.lookup(name);
  if (owner instanceof PyObject) {
    const isClass = owner instanceof PyType;
    const own = isClass ? owner.lookup(name) : owner.attributes?.get(name);
    if (own !== undefined && !(isDataDescriptor(member) && isReadable(member))) {
      return isClass ? bindMember(own, undefined, owner) : own;
    }
  }
  return member === undefined ? undefined : bindMember(member, owner, type);
}

function isReadable(descriptor: PyObject): boolean {
  return descriptor instanceof NativeGetter || descriptor.type.lookup("__get__") !== undefined;
}

/** A property that raises `AttributeError` also falls back on `__getattr__`. */
function searchAttribute(owner: Value, name: string): Value | undefined {
  try {
    const found = lookupAttribute(owner, name);
    if (found !== undefined) return found;
  } catch (thrown) {
    const hasFallback = typeOf(owner).lookup("__getattr__") !== undefined;
    if (!hasFallback || !isRaised(thrown, exceptions.AttributeError)) throw thrown;
  }
  return callSpecial(owner, "__getattr__", [name]);
}

export function getAttribute(owner: Value, name: string): Value {
  const found = searchAttribute(owner, name);
  if (found === undefined) throw new MissingAttribute(owner, name);
  return found;
}

/** As `getAttribute`, giving `undefined` in place of an `AttributeError`. */
export function findAttribute(owner: Value, name: string): Value | undefined {
  try {
    return searchAttribute(owner, name);
  } catch (thrown) {
    if (isRaised(thrown, exceptions.AttributeError)) return undefined;
    throw thrown;
  }
}

export function callMethod(owner: Value, name: string, args: Value[], keywords?: Keywords): Value {
  return call(getAttribute(owner, name), args, keywords);
}

/** Where an object's own attributes are written, if it may have any. */
function writableAttributes(owner: Value, name: string): Map<string, Value> {
  if (owner instanceof PyType) {
    if (owner.isMutable) return owner.members;
    throw typeError(`cannot set '${name}' attribute of immutable type '${owner.name}'`);
  }
  if (
    owner instanceof PyObject &&
    (owner.type.instancesHaveAttributes || owner.type.slots.includes(name))
  ) {
    owner.attributes ??= new Map();
    return owner.attributes;
  }
  if (typeOf(owner).lookup(name) === undefined) throw new MissingAttribute(owner, name);
  throw attributeError(`'${typeName(owner)}' object attribute '${name}' is read-only`);
}

function notWritable(owner: Value, name: string): PyException {
  return attributeError(`attribute '${name}' of '${typeName(owner)}' objects is not writable`);
}

/** `object.__setattr__`. */
export function storeAttribute(owner: Value, name: string, value: Value): void {
  const member = typeOf(owner).lookup(name);
  if (!isDataDescriptor(member)) writableAttributes(owner, name).set(name, value);
  else if (!(member instanceof NativeGetter)) callSpecial(member, "__set__", [owner, value]);
  else if (!member.set(owner, value)) throw notWritable(owner, name);
}

/** `object.__delattr__`. */
export function removeAttribute(owner: Value, name: string): void {
  const member = typeOf(owner).lookup(name);
  if (isDataDescriptor(member)) {
    if (callSpecial(member, "__delete__", [owner]) === undefined) throw notWritable(owner, name);
  } else if (!writableAttributes(owner, name).delete(name)) {
    throw new MissingAttribute(owner, name);
  }
}

export function setAttribute(owner: Value, name: string, value: Value): void {
  const hook = typeOf(owner).lookup("__setattr__") as Value;
  if (hook === objectType.members.get("__setattr__")) storeAttribute(owner, name, value);
  else callMember(hook, owner, [name, value]);
}

export function deleteAttribute(owner: Value, name: string): void {
  callSpecial(owner, "__delattr__", [name]);
}
