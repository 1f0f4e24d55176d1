/** How native code declares functions, methods and modules. Headers are read by `Signature`. */
import {
  classMethodType,
  type Implementation,
  MethodWrapper,
  NativeFunction,
  NativeGetter,
  NativeMethod,
  staticMethodType,
} from "./callables.ts";
import { typeError, unsupported } from "./errors.ts";
import { type ArgumentsOf, Signature } from "./signature.ts";
import { nativeType, PyObject, PyType, typeName, type Value } from "./values.ts";

// biome-ignore lint/suspicious/noConfusingVoidType: a body with no `return` gives `None`
type Result = Value | void;

type FunctionTable<Headers extends string> = {
  [Header in Headers]: (...args: ArgumentsOf<Header>) => Result;
};

type MethodTable<Self, Headers extends string> = {
  [Header in Headers]: (self: Self, ...args: ArgumentsOf<Header>) => Result;
};

function entriesOf(table: object, owner?: PyType): [Signature, Implementation][] {
  return Object.entries(table).map(([header, body]) => [new Signature(header, owner?.name), body]);
}

export function nativeFunction<Header extends string>(
  header: Header,
  body: (...args: ArgumentsOf<Header>) => Result,
): NativeFunction {
  return new NativeFunction(new Signature(header), body as unknown as Implementation);
}

/** Functions by name, for spreading into a module's members. */
export function nativeFunctions<Headers extends string>(
  table: FunctionTable<Headers>,
): Record<string, Value> {
  const functions = entriesOf(table).map((entry) => new NativeFunction(...entry));
  return Object.fromEntries(functions.map((native) => [native.signature.name, native]));
}

export function defineMethods<Self, Headers extends string>(
  type: PyType<Self>,
  table: MethodTable<NoInfer<Self>, Headers>,
): void {
  for (const [signature, body] of entriesOf(table, type)) {
    type.members.set(signature.name, new NativeMethod(type, signature, body));
  }
}

export function defineStaticMethods<Headers extends string>(
  type: PyType,
  table: FunctionTable<Headers>,
): void {
  for (const [name, native] of Object.entries(nativeFunctions(table))) {
    type.members.set(name, new MethodWrapper(staticMethodType, native));
  }
}

export function defineClassMethods<Headers extends string>(
  type: PyType,
  table: MethodTable<PyType, Headers>,
): void {
  for (const [signature, body] of entriesOf(table, type)) {
    const method = new NativeMethod(type.type, signature, body);
    type.members.set(signature.name, new MethodWrapper(classMethodType, method));
  }
}

/** The nearest native ancestor that makes its own instances, and so decides what they hold. */
export function layoutOf(type: PyType): PyType {
  return type.mro.find((base) => !base.isMutable && base.members.has("__new__")) as PyType;
}

/** `__new__`: `body` gets the class being called, which may be a subclass, to give its result. */
export function defineConstructor<Header extends string>(
  type: PyType,
  header: Header,
  body: (cls: PyType, ...args: ArgumentsOf<Header>) => Value,
): void {
  const signature = new Signature(header);
  const construct = body as unknown as Implementation;
  const allocate = nativeFunction("__new__(cls, /, *args, **kwargs)", (cls, args, keywords) => {
    if (!(cls instanceof PyType)) {
      throw typeError(`${type.name}.__new__(X): X is not a type object (${typeName(cls)})`);
    }
    if (cls !== type && layoutOf(cls) !== type) {
      throw typeError(`${type.name}.__new__(${cls.name}) is not safe`);
    }
    return construct(cls, ...signature.bind(args, keywords.size > 0 ? keywords : undefined));
  });
  type.allocator = new NativeFunction(signature, construct.bind(undefined, type));
  type.members.set("__new__", new MethodWrapper(staticMethodType, allocate));
}

export function defineGetters<Self>(
  type: PyType<Self>,
  table: Record<string, (self: Self) => Value>,
): void {
  for (const [name, getter] of Object.entries(table)) {
    type.members.set(name, new NativeGetter(type, name, getter as (self: Value) => Value));
  }
}

/** Makes attributes that `defineGetters` declared writable. */
export function defineSetters<Self>(
  type: PyType<Self>,
  table: Record<string, (self: Self, value: Value) => void>,
): void {
  for (const [name, setter] of Object.entries(table)) {
    (type.members.get(name) as NativeGetter).setter = setter as NativeGetter["setter"];
  }
}

/** Defines a method that takes one operand under a computed name, such as `__add__`. */
export function defineOperator<Self>(
  type: PyType<Self>,
  name: string,
  body: (self: Self, other: Value) => Value,
): void {
  const signature = new Signature(`${name}(other, /)`);
  type.members.set(name, new NativeMethod(type, signature, body as Implementation));
}

/** Members that CPython has and we lack are refused by name, never reported as absent. */
export function refuseMembers(type: PyType, names: string): void {
  for (const name of names.split(/\s+/)) {
    const refuse = () => {
      throw unsupported(`${type.name}.${name}`);
    };
    type.members.set(name, new NativeGetter(type, name, refuse));
  }
}

export const moduleType = nativeType<PyModule>("module");

/** Shared by every run, so programs cannot assign to it and its members must be immutable. */
export class PyModule extends PyObject {
  readonly name: string;
  readonly members: ReadonlyMap<string, Value>;

  constructor(name: string, members: Record<string, Value>) {
    super(moduleType);
    this.name = name;
    this.members = new Map(Object.entries({ __name__: name, ...members }));
  }
}
