import { PyCoroutine } from "../async/coroutine.ts";
import {
  BoundMethod,
  boundMethodType,
  boundNativeType,
  call,
  defineGetters,
  defineMethods,
  defineSetters,
  enterFrame,
  findAttribute,
  hashOf,
  type Keywords,
  MissingAttribute,
  NativeMethod,
  nativeFunctionType,
  nativeMethodType,
  nativeType,
  PyMethod,
  PyTuple,
  type PyType,
  refuseMembers,
  repr,
  state,
  str,
  toText,
  typeName,
  unsupported,
  type Value,
} from "../runtime/index.ts";
import { PyGenerator } from "./generator.ts";
import { addressOf } from "./object.ts";
import { bindParameters, type FunctionShape } from "./parameters.ts";

/** Generated code: it takes one value for each parameter. */
export type FunctionCode = (args: Value[]) => Value | Generator<Value, Value, Value>;

export const functionType = nativeType<PyFunction>("function");
functionType.instancesHaveAttributes = true;

export class PyFunction extends PyMethod {
  declare shape: FunctionShape;
  declare readonly defaults: (Value | undefined)[];
  declare private readonly code: FunctionCode;
  /** How many positional arguments need no binding, or -1. */
  declare private readonly arity: number;

  constructor(shape: FunctionShape, defaults: (Value | undefined)[], code: FunctionCode) {
    super(functionType);
    this.shape = shape;
    this.defaults = defaults;
    this.code = code;
    const needsBinding = shape.hasRest || shape.hasRestKeywords || shape.isGenerator;
    this.arity = needsBinding || shape.names.length > shape.positional ? -1 : shape.positional;
  }

  call(args: Value[], keywords?: Keywords): Value {
    let bound = args;
    if (args.length !== this.arity || keywords !== undefined) {
      const { shape } = this;
      bound = bindParameters(shape, this.defaults, args, keywords);
      if (shape.isGenerator) {
        const steps = this.code(bound) as Generator<Value, Value, Value>;
        const generator = new PyGenerator(steps, shape.qualifiedName);
        return shape.isCoroutine ? new PyCoroutine(generator) : generator;
      }
    }
    const callerLine = state.line;
    enterFrame();
    try {
      const result = this.code(bound) as Value;
      state.line = callerLine;
      return result;
    } finally {
      state.depth--;
    }
  }
}

defineMethods(functionType, {
  "__repr__()": (self) => `<function ${self.shape.qualifiedName} at ${addressOf(self)}>`,
  "__get__(instance, owner?, /)": (self, instance) =>
    instance === null ? self : new BoundMethod(instance, self),
});

defineGetters(functionType, {
  __name__: (self) => self.shape.name,
  __qualname__: (self) => self.shape.qualifiedName,
  __doc__: (self) => self.shape.doc,
  __defaults__: ({ defaults, shape }) => {
    const given = defaults.slice(0, shape.positional).filter((value) => value !== undefined);
    return given.length > 0 ? new PyTuple(given) : null;
  },
});

defineSetters(functionType, {
  __name__: (self, name) => {
    self.shape = { ...self.shape, name: toText(name, "__name__") };
  },
  __qualname__: (self, name) => {
    self.shape = { ...self.shape, qualifiedName: toText(name, "__qualname__") };
  },
  __defaults__: () => {
    throw unsupported("assigning to __defaults__");
  },
  __doc__: (self, doc) => {
    self.shape = { ...self.shape, doc: doc === null ? null : str(doc) };
  },
});

functionType.members.set("__module__", "__main__");
refuseMembers(functionType, "__code__ __globals__ __closure__ __annotations__ __kwdefaults__");

const callableTypes = [functionType, nativeFunctionType, nativeMethodType];
for (const type of [...callableTypes, boundMethodType, boundNativeType] as PyType<Value>[]) {
  defineMethods(type, {
    "__call__(*args, **kwargs)": (self, args, keywords) =>
      call(self, args, keywords.size > 0 ? keywords : undefined),
  });
}

defineGetters(nativeFunctionType, {
  __name__: (self) => self.signature.name,
  __qualname__: (self) => self.signature.name,
});
defineGetters(nativeMethodType, { __name__: (self) => self.signature.name });
defineMethods(nativeFunctionType, {
  "__repr__()": (self) => `<built-in function ${self.signature.name}>`,
});
defineMethods(nativeMethodType, {
  "__repr__()": (self) => `<method '${self.signature.name}' of '${self.owner.name}' objects>`,
});

for (const type of [boundMethodType, boundNativeType]) {
  defineGetters(type, {
    __self__: (self) => self.self,
    __func__: (self) => self.method,
    __doc__: (self) => findAttribute(self.method, "__doc__") ?? null,
  });
  defineMethods(type, {
    "__getattr__(name, /)": (self, name) => {
      const found = findAttribute(self.method, toText(name));
      if (found === undefined) throw new MissingAttribute(self, toText(name));
      return found;
    },
    "__eq__(other, /)": (self, other) =>
      other instanceof BoundMethod && self.self === other.self && self.method === other.method,
    "__hash__()": (self) => hashOf(self.method),
    "__repr__()": ({ self, method }) =>
      method instanceof NativeMethod
        ? `<built-in method ${method.signature.name} of ${typeName(self)} object at ${addressOf(self)}>`
        : `<bound method ${str(findAttribute(method, "__qualname__") ?? "?")} of ${repr(self)}>`,
  });
}
