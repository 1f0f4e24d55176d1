import { typeError } from "./errors.ts";
import type { Bound, Signature } from "./signature.ts";
import {
  isInstance,
  type Keywords,
  nativeType,
  PyBoxed,
  PyObject,
  type PyType,
  typeName,
  type Value,
} from "./values.ts";

export const nativeFunctionType = nativeType<NativeFunction>("builtin_function_or_method");
export const nativeMethodType = nativeType<NativeMethod>("method_descriptor");
export const boundMethodType = nativeType<BoundMethod>("method");
export const propertyType = nativeType<PyProperty>("property");
export const classMethodType = nativeType<MethodWrapper>("classmethod");
export const staticMethodType = nativeType<MethodWrapper>("staticmethod");
const getterType = nativeType("getset_descriptor");

/** `call` may keep `args` but never changes it. */
export abstract class PyCallable extends PyObject {
  abstract call(args: Value[], keywords?: Keywords): Value;
}

/** A call with its positional arguments passed one by one; nothing as the result means `None`. */
export type SpreadCall = (...args: Value[]) => Value | undefined;

/** A callable that takes the instance as its first argument when found on a class. */
export abstract class PyMethod extends PyCallable {
  declare private spreadCall: SpreadCall | undefined;

  get spread(): SpreadCall {
    this.spreadCall ??= (...args) => this.call(args);
    return this.spreadCall;
  }

  callOn(self: Value, args: Value[], keywords?: Keywords): Value {
    return this.call(prepend(self, args), keywords);
  }
}

export function prepend(first: Value, rest: readonly Value[]): Value[] {
  if (rest.length === 0) return [first];
  if (rest.length === 1) return [first, rest[0] as Value];
  return [first, ...rest];
}

/** An implementation that returns nothing gives `None`. */
export type Implementation = (...args: Bound[]) => Value | undefined;

export class NativeFunction extends PyCallable {
  readonly signature: Signature;
  readonly implementation: Implementation;

  constructor(signature: Signature, implementation: Implementation) {
    super(nativeFunctionType);
    this.signature = signature;
    this.implementation = implementation;
  }

  call(args: Value[], keywords?: Keywords): Value {
    const bound = this.signature.bind(args, keywords);
    if (bound.length === 1) return this.implementation(bound[0]) ?? null;
    return this.implementation(...bound) ?? null;
  }
}

export class NativeMethod extends PyMethod {
  readonly owner: PyType;
  readonly signature: Signature;
  readonly implementation: Implementation;

  constructor(owner: PyType, signature: Signature, implementation: Implementation) {
    super(nativeMethodType);
    this.owner = owner;
    this.signature = signature;
    this.implementation = implementation;
  }

  call(args: Value[], keywords?: Keywords): Value {
    const self = args[0];
    if (self !== undefined) return this.callOn(self, args.slice(1), keywords);
    throw typeError(`unbound method ${this.owner.name}.${this.signature.name}() needs an argument`);
  }

  override callOn(self: Value, args: Value[], keywords?: Keywords): Value {
    const bare = receiver(this.owner, this.signature.name, self);
    const bound = this.signature.bind(args, keywords);
    if (bound.length === 0) return this.implementation(bare) ?? null;
    if (bound.length === 1) return this.implementation(bare, bound[0]) ?? null;
    if (bound.length === 2) return this.implementation(bare, bound[0], bound[1]) ?? null;
    return this.implementation(bare, ...bound) ?? null;
  }
}

/** Checks that native code gets the kind of object that it was written for. */
function receiver(owner: PyType, name: string, self: Value): Value {
  if (!isInstance(self, owner)) {
    throw typeError(
      `descriptor '${name}' for '${owner.name}' objects doesn't apply to a '${typeName(self)}' object`,
    );
  }
  return self instanceof PyBoxed && isInstance(self.value, owner) && owner.bases.length > 0
    ? self.value
    : self;
}

/** A computed attribute of a native type. */
export class NativeGetter extends PyObject {
  private readonly owner: PyType;
  private readonly name: string;
  private readonly getter: (self: Value) => Value;
  setter: ((self: Value, value: Value) => void) | undefined;

  constructor(owner: PyType, name: string, getter: (self: Value) => Value) {
    super(getterType);
    this.owner = owner;
    this.name = name;
    this.getter = getter;
  }

  get(self: Value): Value {
    return this.getter(receiver(this.owner, this.name, self));
  }

  /** False if the attribute is read-only. */
  set(self: Value, value: Value): boolean {
    this.setter?.(receiver(this.owner, this.name, self), value);
    return this.setter !== undefined;
  }
}

export class BoundMethod extends PyObject {
  declare readonly self: Value;
  declare readonly method: Value;

  constructor(self: Value, method: Value) {
    super(method instanceof NativeMethod ? boundNativeType : boundMethodType);
    this.self = self;
    this.method = method;
  }
}

export const boundNativeType = nativeType<BoundMethod>("builtin_function_or_method");

/** `classmethod` or `staticmethod`, as its type says. */
export class MethodWrapper extends PyObject {
  readonly wrapped: Value;

  constructor(type: PyType, wrapped: Value) {
    super(type);
    this.wrapped = wrapped;
  }
}

export class PyProperty extends PyObject {
  getter: Value = null;
  setter: Value = null;
  deleter: Value = null;
  doc: Value = null;
  name = "";
}
