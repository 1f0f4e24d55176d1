import {
  AttributeProxy,
  bindMember,
  defineConstructor,
  defineMethods,
  nativeType,
  PyObject,
  PyType,
  runtimeError,
  typeError,
  typeName,
  typeOf,
  unsupported,
  type Value,
} from "../runtime/index.ts";

const cellType = nativeType<ClassCell>("cell");

/** Sits in a class's namespace until the class exists, and then tells its methods which it is. */
export class ClassCell extends PyObject {
  value: Value | undefined;

  constructor() {
    super(cellType);
  }

  contents(): Value {
    if (this.value === undefined) throw runtimeError("super(): empty __class__ cell");
    return this.value;
  }
}

defineMethods(cellType, {
  "__set_name__(owner, name, /)": (self, owner) => {
    self.value = owner;
    if (owner instanceof PyType && owner.isMutable) owner.members.delete("__classcell__");
  },
});

export const superType = nativeType<PySuper>("super");

class PySuper extends AttributeProxy {
  private readonly after: PyType;
  private readonly self: Value;
  /** The class whose resolution order is followed. */
  private readonly start: PyType;

  constructor(after: PyType, self: Value) {
    super(superType);
    this.after = after;
    this.self = self;
    this.start = self instanceof PyType && self.isSubtypeOf(after) ? self : typeOf(self);
    if (!this.start.isSubtypeOf(after)) {
      throw typeError("super(type, obj): obj must be an instance or subtype of type");
    }
  }

  attribute(name: string): Value | undefined {
    const { start, self } = this;
    const later = start.mro.slice(start.mro.indexOf(this.after) + 1);
    const member = later.find((type) => type.members.has(name))?.members.get(name);
    if (member === undefined) return undefined;
    return bindMember(member, self === start ? undefined : self, start);
  }
}

defineConstructor(superType, "super(type?, object?, /)", (_cls, type, self) => {
  if (type === undefined) throw runtimeError("super(): no arguments");
  if (self === undefined) throw unsupported("super() with one argument");
  if (type instanceof PyType) return new PySuper(type, self);
  throw typeError(`super() argument 1 must be a type, not ${typeName(type)}`);
});
