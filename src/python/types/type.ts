import {
  classesOfRun,
  createClass,
  defineConstructor,
  defineGetters,
  defineMethods,
  defineSetters,
  instantiate,
  isInstance,
  layoutOf,
  PyDict,
  PyList,
  PyTuple,
  PyType,
  toText,
  typeError,
  typeName,
  typeOf,
  typeType,
  unsupported,
  type Value,
} from "../runtime/index.ts";

import { displayName } from "./object.ts";

function toClass(base: Value): PyType {
  if (base instanceof PyType) return base;
  throw typeError(`bases must be types, not ${typeName(base)}`);
}

defineConstructor(typeType, "type(*args, **kwargs)", (metatype, args, keywords) => {
  const [name = null, bases, namespace] = args;
  if (args.length === 1 && metatype === typeType) return typeOf(name);
  if (args.length !== 3) throw typeError("type() takes 1 or 3 arguments");
  if (!(bases instanceof PyTuple && namespace instanceof PyDict)) {
    throw typeError("type() takes a name, a tuple of bases and a dict");
  }
  const members = [...namespace.entries].map(([key, value]) => [toText(key), value] as const);
  const options = keywords.size > 0 ? keywords : undefined;
  return createClass(toText(name), bases.items.map(toClass), members, metatype, options);
});

defineMethods(typeType, {
  "__call__(*args, **kwargs)": (self, args, keywords) =>
    instantiate(self, args, keywords.size > 0 ? keywords : undefined),
  "__repr__()": (self) => `<class '${displayName(self)}'>`,
  "__instancecheck__(instance, /)": (self, instance) => isInstance(instance, self),
  "__subclasscheck__(subclass, /)": (self, other) => {
    if (other instanceof PyType) return other.isSubtypeOf(self);
    throw typeError("issubclass() arg 1 must be a class");
  },
  "mro()": (self) => new PyList([...self.mro]),
  "__subclasses__()": (self) => {
    if (!self.isMutable) throw unsupported(`${self.name}.__subclasses__`);
    return new PyList(classesOfRun().filter((type) => type.bases.includes(self)));
  },
});

defineGetters(typeType, {
  __name__: (self) => self.name,
  __qualname__: (self) => self.qualifiedName,
  __module__: (self) => self.module,
  __mro__: (self) => new PyTuple(self.mro),
  __bases__: (self) => new PyTuple(self.bases),
  __base__: (self) =>
    self.bases.find((base) => layoutOf(base) === layoutOf(self)) ?? self.bases[0] ?? null,
  __dict__: (self) => PyDict.from(self.members),
});

defineSetters(typeType, {
  __name__: (self, name) => {
    if (!self.isMutable)
      throw typeError(`cannot set '__name__' attribute of immutable type '${self.name}'`);
    self.name = toText(name, "__name__");
  },
});
