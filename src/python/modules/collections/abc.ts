/** `collections.abc`: the checks for `isinstance`, and the methods that subclasses inherit. */
import {
  bytearrayType,
  bytesType,
  call,
  callMethod,
  compare,
  defineClassMethods,
  defineMethods,
  deleteItem,
  dictType,
  equals,
  exceptions,
  frozensetType,
  getItem,
  isRaised,
  iterate,
  iteratorOver,
  iteratorType,
  keyError,
  listType,
  NotImplemented,
  nativeType,
  PyDict,
  PyList,
  PyTuple,
  type PyType,
  pyError,
  setItem,
  setType,
  strType,
  toArray,
  tupleType,
  typeOf,
  unsupported,
  type Value,
} from "../../runtime/index.ts";
import { allowSubscript } from "../../types/generic-alias.ts";
import { abcMeta, nativeTypeOf, requiredMethods, toClass } from "../abc.ts";
import { byName, keywordsOf, type Members, type Optional } from "../declare.ts";
import { dequeType } from "./deque.ts";

const checkedMeta = nativeType<PyType>("abc.ABCMeta", abcMeta);
const viewType = iteratorType("generator");

/** For each class, which others count as its subclasses without deriving from it. */
const recognizers = new Map<PyType, (type: PyType) => boolean>();

function accepts(cls: PyType, type: PyType): boolean {
  return type.isSubtypeOf(cls) || (recognizers.get(cls)?.(type) ?? false);
}

defineMethods(checkedMeta, {
  "__instancecheck__(instance, /)": (cls, instance) => accepts(cls, typeOf(instance)),
  "__subclasscheck__(subclass, /)": (cls, subclass) => accepts(cls, toClass(subclass)),
});

export function abstractClass(
  dottedName: string,
  recognizes: (type: PyType) => boolean,
  required: string,
  ...bases: PyType[]
): PyType<Value> {
  const type = nativeTypeOf(checkedMeta, dottedName, ...bases);
  recognizers.set(type, recognizes);
  requiredMethods.set(
    type,
    required
      .split(" ")
      .filter(Boolean)
      .map((stem) => `__${stem}__`),
  );
  return type;
}

/** Any class that has these methods. */
function protocol(name: string, methods: string, ...bases: PyType[]): PyType<Value> {
  const has = (type: PyType) =>
    methods.split(" ").every((stem) => (type.lookup(`__${stem}__`) ?? null) !== null);
  const type = abstractClass(`collections.abc.${name}`, has, methods, ...bases);
  allowSubscript(type);
  return type;
}

/** Only these classes and their subclasses. A name stands for a native type that has no export. */
function family(
  name: string,
  members: (PyType | string)[],
  required: string,
  ...bases: PyType[]
): PyType<Value> {
  const has = ({ mro }: PyType) =>
    mro.some((base) => members.includes(base) || (!base.isMutable && members.includes(base.name)));
  return abstractClass(`collections.abc.${name}`, has, required, ...bases);
}

const iterable = protocol("Iterable", "iter");
const iterator = protocol("Iterator", "iter next", iterable);
const collection = protocol("Collection", "len iter contains", iterable);
const mutableSequences = [listType, bytearrayType, dequeType];
const sequence = family(
  "Sequence",
  [...mutableSequences, tupleType, strType, bytesType, "range"],
  "getitem",
  collection,
);
const mapping = family("Mapping", [dictType], "getitem", collection);
const set = family("Set", [setType, frozensetType, "dict_keys", "dict_items"], "", collection);
export const mutableMapping = family("MutableMapping", [dictType], "setitem delitem", mapping);

defineMethods(iterator, { "__iter__()": (self) => self });

/** `container[key]`, or `undefined` if that raises `absence`. */
export function findItem(
  container: Value,
  key: Value,
  absence: PyType = exceptions.KeyError,
): Optional {
  try {
    return getItem(container, key);
  } catch (thrown) {
    if (isRaised(thrown, absence)) return undefined;
    throw thrown;
  }
}

function* itemsByIndex(self: Value): Generator<Value> {
  for (let at = 0; ; at++) {
    const item = findItem(self, at, exceptions.IndexError);
    if (item === undefined) return;
    yield item;
  }
}

defineMethods(sequence, {
  "__iter__()": (self) => iteratorOver(viewType, itemsByIndex(self)),
  "__contains__(value, /)": (self, value) => toArray(self).some((item) => equals(item, value)),
  "count(value)": (self, value) => callMethod(new PyList(toArray(self)), "count", [value]),
  "index(value, *bounds)": (self, value, bounds) =>
    callMethod(new PyList(toArray(self)), "index", [value, ...bounds]),
});

const snapshot = (self: Value) =>
  PyDict.from(toArray(self).map((key) => [key, getItem(self, key)]));

defineMethods(mapping, {
  "__contains__(key, /)": (self, key) => findItem(self, key) !== undefined,
  "__eq__(other, /)": (self, other) =>
    accepts(mapping, typeOf(other))
      ? compare("==", snapshot(self), snapshot(other))
      : NotImplemented,
  "get(key, default?)": (self, key, fallback = null) => {
    const value = findItem(self, key);
    return value === undefined ? fallback : value;
  },
  "keys()": (self) => callMethod(snapshot(self), "keys", []),
  "values()": (self) => callMethod(snapshot(self), "values", []),
  "items()": (self) => callMethod(snapshot(self), "items", []),
});
mapping.members.set("__hash__", null);

defineMethods(mutableMapping, {
  "pop(key, default?)": (self, key, fallback) => {
    const value = findItem(self, key);
    if (value === undefined && fallback === undefined) throw keyError(key);
    if (value === undefined) return fallback;
    deleteItem(self, key);
    return value;
  },
  "popitem()": (self) => {
    const key = iterate(self).next();
    if (key === undefined) throw pyError(exceptions.KeyError);
    return new PyTuple([key, callMethod(self, "pop", [key])]);
  },
  "clear()": (self) => {
    for (const key of toArray(self)) deleteItem(self, key);
  },
  "setdefault(key, default?)": (self, key, fallback = null) => {
    const value = findItem(self, key);
    if (value !== undefined) return value;
    setItem(self, key, fallback);
    return fallback;
  },
  "update(*args, **kwds)": (self, args, keywords) => {
    for (const [key, value] of (call(dictType, args, keywordsOf(keywords)) as PyDict).entries)
      setItem(self, key, value);
  },
});

/** These serve `isinstance` and annotations, but have no methods to pass on. */
const uninheritable = [
  set,
  family("MutableSet", [setType], "", set),
  family("MutableSequence", mutableSequences, "", sequence),
  family("Generator", ["generator"], "", iterator),
  family("KeysView", ["dict_keys"], "", collection),
  family("ValuesView", ["dict_values"], "", collection),
  family("ItemsView", ["dict_items"], "", collection),
];

for (const type of uninheritable) {
  defineClassMethods(type, {
    "__init_subclass__()": () => {
      throw unsupported(`deriving from ${type.name}`);
    },
  });
}

const reversible = protocol("Reversible", "iter reversed", iterable);
const hasReversed = recognizers.get(reversible) as (type: PyType) => boolean;
recognizers.set(reversible, (type) => hasReversed(type) || accepts(sequence, type));

const callable = protocol("Callable", "call");
recognizers.set(
  callable,
  (type) => type.lookup("__call__") !== undefined || /^(builtin_)?function|^method/.test(type.name),
);

export const collectionsAbc: Members = byName(
  ...uninheritable,
  iterable,
  iterator,
  collection,
  sequence,
  mapping,
  mutableMapping,
  callable,
  protocol("Hashable", "hash"),
  protocol("Sized", "len"),
  protocol("Container", "contains"),
  reversible,
);
