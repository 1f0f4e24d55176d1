/** `property`, `classmethod` and `staticmethod`. */
import {
  attributeError,
  bindMember,
  call,
  classMethodType,
  defineConstructor,
  defineGetters,
  defineMethods,
  findAttribute,
  getAttribute,
  isTruthy,
  MethodWrapper,
  PyProperty,
  PyType,
  propertyType,
  staticMethodType,
  toText,
  typeName,
  typeOf,
  type Value,
} from "../runtime/index.ts";

type Accessor = "getter" | "setter" | "deleter";

function access(self: PyProperty, accessor: Accessor, args: [Value, ...Value[]]): Value {
  if (self[accessor] !== null) return call(self[accessor], args);
  throw attributeError(
    `property '${self.name}' of '${typeName(args[0])}' object has no ${accessor}`,
  );
}

function replacing(self: PyProperty, accessor: Accessor, replacement: Value): PyProperty {
  const { getter, setter, deleter, doc } = self;
  return Object.assign(new PyProperty(self.type), {
    getter,
    setter,
    deleter,
    doc,
    [accessor]: replacement,
  });
}

/** Whether any of these functions was marked by `abc.abstractmethod`. */
function isAbstract(...functions: Value[]): boolean {
  return functions.some((each) => isTruthy(findAttribute(each, "__isabstractmethod__") ?? false));
}

defineConstructor(propertyType, "property(*args, **kwargs)", (cls) => new PyProperty(cls));

defineMethods(propertyType, {
  "__init__(fget?, fset?, fdel?, doc?)": (
    self,
    getter = null,
    setter = null,
    deleter = null,
    doc = null,
  ) => {
    Object.assign(self, { getter, setter, deleter, doc });
  },
  "__get__(instance, owner?, /)": (self, instance) =>
    instance === null ? self : access(self, "getter", [instance]),
  "__set__(instance, value, /)": (self, instance, value) =>
    access(self, "setter", [instance, value]),
  "__delete__(instance, /)": (self, instance) => access(self, "deleter", [instance]),
  "__set_name__(owner, name, /)": (self, _owner, name) => {
    self.name = toText(name);
  },
  "getter(function, /)": (self, replacement) => replacing(self, "getter", replacement),
  "setter(function, /)": (self, replacement) => replacing(self, "setter", replacement),
  "deleter(function, /)": (self, replacement) => replacing(self, "deleter", replacement),
});

defineGetters(propertyType, {
  fget: (self) => self.getter,
  fset: (self) => self.setter,
  fdel: (self) => self.deleter,
  __doc__: (self) => self.doc ?? findAttribute(self.getter, "__doc__") ?? null,
  __isabstractmethod__: (self) => isAbstract(self.getter, self.setter, self.deleter),
});

for (const type of [classMethodType, staticMethodType]) {
  defineConstructor(
    type,
    "wrapper(function, /)",
    (cls, wrapped) => new MethodWrapper(cls, wrapped),
  );
  defineGetters(type, {
    __func__: (self) => self.wrapped,
    __wrapped__: (self) => self.wrapped,
    __name__: (self) => getAttribute(self.wrapped, "__name__"),
    __isabstractmethod__: (self) => isAbstract(self.wrapped),
  });
  defineMethods(type, {
    "__get__(instance, owner?, /)": (self, instance, owner) =>
      bindMember(self, instance, owner instanceof PyType ? owner : typeOf(instance)),
  });
}

defineMethods(staticMethodType, {
  "__call__(*args, **kwargs)": (self, args, keywords) => call(self.wrapped, args, keywords),
});
