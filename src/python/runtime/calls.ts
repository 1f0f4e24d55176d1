import {
  BoundMethod,
  MethodWrapper,
  NativeGetter,
  PyCallable,
  PyMethod,
  prepend,
  staticMethodType,
} from "./callables.ts";
import { typeError } from "./errors.ts";
import {
  type Keywords,
  objectType,
  PyObject,
  PyType,
  typeName,
  typeOf,
  typeType,
  type Value,
} from "./values.ts";

export function call(callee: Value, args: Value[], keywords?: Keywords): Value {
  if (callee instanceof PyCallable) return callee.call(args, keywords);
  if (callee instanceof BoundMethod) {
    const { method, self } = callee;
    if (method instanceof PyMethod) return method.callOn(self, args, keywords);
    return call(method, prepend(self, args), keywords);
  }
  if (callee instanceof PyType && callee.type === typeType) {
    return instantiate(callee, args, keywords);
  }
  const result = callSpecial(callee, "__call__", args, keywords);
  if (result === undefined) throw typeError(`'${typeName(callee)}' object is not callable`);
  return result;
}

export function isCallable(value: Value): boolean {
  if (value instanceof PyCallable || value instanceof BoundMethod) return true;
  return typeOf(value).lookup("__call__") !== undefined;
}

/** What `type.__call__` does: `__new__`, then `__init__`. */
export function instantiate(type: PyType, args: Value[], keywords?: Keywords): Value {
  const instance = allocate(type, args, keywords);
  if (type === typeType || !typeOf(instance).isSubtypeOf(type)) return instance;
  const initialize = typeOf(instance).lookup("__init__") as Value;
  if (initialize === objectType.members.get("__init__")) {
    const hasArguments = args.length > 0 || keywords !== undefined;
    if (hasArguments && hasPlainNew(type)) {
      throw typeError(`${type.name}() takes no arguments`);
    }
    return instance;
  }
  const result = callMember(initialize, instance, args, keywords);
  if (result !== null) throw typeError(`__init__() should return None, not '${typeName(result)}'`);
  return instance;
}

function hasPlainNew(type: PyType): boolean {
  return type.lookup("__new__") === objectType.members.get("__new__");
}

function allocate(type: PyType, args: Value[], keywords?: Keywords): Value {
  if (type.allocator !== undefined) return type.allocator.call(args, keywords);
  const isConcrete = type.isMutable && !type.members.has("__abstractmethods__");
  if (isConcrete && hasPlainNew(type)) return new PyObject(type);
  const method = bindMember(type.lookup("__new__") as Value, undefined, type);
  return call(method, prepend(type, args), keywords);
}

/** The descriptor protocol: what a class's member reads as on `instance`, or on the class itself. */
export function bindMember(member: Value, instance: Value | undefined, owner: PyType): Value {
  if (!(member instanceof PyObject)) return member;
  if (member instanceof PyMethod) {
    return instance === undefined ? member : new BoundMethod(instance, member);
  }
  if (member instanceof NativeGetter) return instance === undefined ? member : member.get(instance);
  if (member instanceof MethodWrapper) {
    const isStatic = member.type.isSubtypeOf(staticMethodType);
    return isStatic ? member.wrapped : new BoundMethod(owner, member.wrapped);
  }
  const bound = callSpecial(member, "__get__", [instance ?? null, owner]);
  return bound === undefined ? member : bound;
}

/** Calls a member of `self`'s class as a method of `self`. */
export function callMember(member: Value, self: Value, args: Value[], keywords?: Keywords): Value {
  if (member instanceof PyMethod) return member.callOn(self, args, keywords);
  return call(bindMember(member, self, typeOf(self)), args, keywords);
}

/** Calls a special method, looked up on the type alone. `undefined` means that there is none. */
export function callSpecial(
  self: Value,
  name: string,
  args: Value[],
  keywords?: Keywords,
): Value | undefined {
  const member = typeOf(self).lookup(name);
  if (member === undefined) return undefined;
  return callMember(member, self, args, keywords);
}
