/** `object`, and the types of `None` and the other singletons. */
import {
  callSpecial,
  defineClassMethods,
  defineComparisons,
  defineConstructor,
  defineGetters,
  defineMethods,
  defineSetters,
  dictType,
  Ellipsis,
  hashOf,
  identityOf,
  isTruthy,
  layoutOf,
  lookupAttribute,
  MissingAttribute,
  NotImplemented,
  noneType,
  objectType,
  PyDict,
  PyObject,
  type PyType,
  refuseMembers,
  removeAttribute,
  repr,
  sortValues,
  storeAttribute,
  str,
  toArray,
  toText,
  typeError,
  typeName,
  typeOf,
  unsupported,
  type Value,
} from "../runtime/index.ts";

/** `<class 'x'>` and a default repr leave out the module of built-ins. */
export function displayName(type: PyType): string {
  return type.module === "builtins" ? type.qualifiedName : `${type.module}.${type.qualifiedName}`;
}

export function addressOf(object: Value): string {
  return `0x${(object instanceof PyObject ? identityOf(object) : 0).toString(16)}`;
}

function checkConcrete(cls: PyType): void {
  const abstract = cls.members.get("__abstractmethods__");
  const names = abstract === undefined ? [] : sortValues(toArray(abstract)).map(str);
  if (names.length === 0) return;
  const methods = `method${names.length > 1 ? "s" : ""} ${names.join(", ")}`;
  throw typeError(`Can't instantiate abstract class ${cls.name} with abstract ${methods}`);
}

defineConstructor(objectType, "object(*args, **kwargs)", (cls) => {
  if (!cls.isMutable && cls !== objectType)
    throw typeError(`cannot create '${cls.name}' instances`);
  checkConcrete(cls);
  return new PyObject(cls);
});

defineMethods(objectType, {
  "__init__(*args, **kwargs)": (self, args, keywords) => {
    if (args.length + keywords.size === 0 || layoutOf(typeOf(self)) !== objectType) return;
    throw typeError("object.__init__() takes exactly one argument (the instance to initialize)");
  },
  "__repr__()": (self) => `<${displayName(typeOf(self))} object at ${addressOf(self)}>`,
  "__str__()": (self) => repr(self),
  "__format__(format_spec, /)": (self, spec) => {
    if (spec === "") return str(self);
    throw typeError(`unsupported format string passed to ${typeName(self)}.__format__`);
  },
  "__hash__()": (self) => (self instanceof PyObject ? identityOf(self) / 16 : hashOf(self)),
  "__getattribute__(name, /)": (self, name) => {
    const found = lookupAttribute(self, toText(name, "attribute name"));
    if (found === undefined) throw new MissingAttribute(self, toText(name));
    return found;
  },
  "__setattr__(name, value, /)": (self, name, value) =>
    storeAttribute(self, toText(name, "attribute name"), value),
  "__delattr__(name, /)": (self, name) => removeAttribute(self, toText(name, "attribute name")),
});

defineComparisons(objectType, (operator, self, other) => {
  if (operator === "==") return self === other || NotImplemented;
  if (operator !== "!=") return NotImplemented;
  const equality = callSpecial(self, "__eq__", [other]) ?? null;
  return equality === NotImplemented ? equality : !isTruthy(equality);
});

defineClassMethods(objectType, {
  "__init_subclass__(**kwargs)": (cls, keywords) => {
    if (keywords.size === 0) return;
    throw typeError(`${cls.name}.__init_subclass__() takes no keyword arguments`);
  },
});

function ownAttributes(self: Value): Map<Value, Value> {
  if (!(self instanceof PyObject && self.type.instancesHaveAttributes)) {
    throw new MissingAttribute(self, "__dict__");
  }
  self.attributes ??= new Map();
  return self.attributes;
}

defineGetters(objectType, {
  __class__: (self) => typeOf(self),
  __dict__: (self) => new PyDict(dictType, ownAttributes(self)),
});

defineSetters(objectType, {
  __class__: () => {
    throw unsupported("assigning to __class__");
  },
  __dict__: (self, value) => {
    if (!(value instanceof PyDict)) throw typeError("__dict__ must be set to a dictionary");
    ownAttributes(self);
    for (const name of value.entries.keys()) toText(name, "attribute name");
    (self as PyObject).attributes = value.entries as Map<string, Value>;
  },
});

refuseMembers(objectType, "__reduce__ __reduce_ex__ __sizeof__ __getstate__");
objectType.members.set("__doc__", null);

for (const [singleton, name] of [
  [null, "None"],
  [NotImplemented, "NotImplemented"],
  [Ellipsis, "Ellipsis"],
] as const) {
  defineMethods(typeOf(singleton), { "__repr__()": () => name });
}

defineConstructor(noneType, "NoneType()", () => null);
defineMethods(noneType, { "__bool__()": () => false });
