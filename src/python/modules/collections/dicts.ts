/** `defaultdict` and `OrderedDict`. */
import {
  call,
  callMember,
  callMethod,
  compareItems,
  defineConstructor,
  defineDataHooks,
  defineGetters,
  defineMethods,
  defineSetters,
  dictType,
  floatType,
  getItem,
  intType,
  isCallable,
  isInstance,
  isTruthy,
  type Keywords,
  keyError,
  listType,
  NotImplemented,
  nativeType,
  PyDict,
  PyList,
  PyTuple,
  type PyType,
  repr,
  reprOnce,
  setItem,
  setType,
  strType,
  typeError,
  type Value,
} from "../../runtime/index.ts";
import { keywordsOf } from "../declare.ts";

/** Calls `dict`'s own method, whatever a subclass has put in its place. */
export function callAsDict(self: PyDict, name: string, args: Value[], keywords?: Keywords): Value {
  return callMember(dictType.lookup(name) ?? null, self, args, keywords);
}

export const pairsOf = (dict: PyDict) => Array.from(dict.entries, (entry) => new PyTuple(entry));

/** Defines `|` so that its result has the type of this operand. */
function defineUnion(type: PyType<PyDict>): void {
  const merged = (self: PyDict, first: Value, second: Value) => {
    if (!(first instanceof PyDict && second instanceof PyDict)) return NotImplemented;
    const result = callMethod(self, "copy", []) as PyDict;
    result.clear();
    for (const [key, value] of [...first.entries, ...second.entries]) result.set(key, value);
    return result;
  };
  defineMethods(type, {
    "__or__(other, /)": (self, other) => merged(self, self, other),
    "__ror__(other, /)": (self, other) => merged(self, other, self),
  });
}

/** Lets a session keep a `dict` subtype that holds nothing but its entries. */
export function keepEntries(type: PyType<PyDict>): void {
  const restore = ([entries]: Value[]) => PyDict.from((entries as PyDict).entries, type);
  defineDataHooks(type, { keep: { save: (self) => [PyDict.from(self.entries)], restore } });
}

export const defaultDictType = nativeType<DefaultDict>("collections.defaultdict", dictType);

export class DefaultDict extends PyDict {
  factory: Value = null;
}

function copyDefaultDict(self: DefaultDict): Value {
  return call(self.type, [self.factory, self]);
}

defineConstructor(defaultDictType, "defaultdict(*args, **kwargs)", (cls) => new DefaultDict(cls));
defineGetters(defaultDictType, { default_factory: (self) => self.factory });
defineSetters(defaultDictType, {
  default_factory: (self, factory) => {
    self.factory = factory;
  },
});
defineMethods(defaultDictType, {
  "__init__(default_factory?, /, *args, **kwargs)": (self, factory = null, args, keywords) => {
    if (factory !== null && !isCallable(factory))
      throw typeError("first argument must be callable or None");
    self.factory = factory;
    callAsDict(self, "__init__", args, keywordsOf(keywords));
  },
  "__missing__(key, /)": (self, key) => {
    if (self.factory === null) throw keyError(key);
    const value = call(self.factory, []);
    setItem(self, key, value);
    return value;
  },
  "copy()": copyDefaultDict,
  "__copy__()": copyDefaultDict,
  "__repr__()": (self) =>
    `${self.type.name}(${repr(self.factory)}, ${callAsDict(self, "__repr__", [])})`,
});
defineUnion(defaultDictType);

const KEPT_FACTORIES: Value[] = [null, intType, floatType, strType, listType, setType, dictType];

defineDataHooks(defaultDictType, {
  keep: {
    save: ({ factory, entries }) =>
      KEPT_FACTORIES.includes(factory)
        ? [KEPT_FACTORIES.indexOf(factory), PyDict.from(entries)]
        : undefined,
    restore: ([factory, entries = null]) =>
      call(defaultDictType, [KEPT_FACTORIES[Number(factory)] ?? null, entries]),
  },
});

export const orderedDictType = nativeType<PyDict>("collections.OrderedDict", dictType);

function orderedEquals(self: PyDict, other: Value): Value {
  if (!isInstance(other, orderedDictType)) return callAsDict(self, "__eq__", [other]);
  return compareItems("==", pairsOf(self), pairsOf(other as PyDict));
}

/** Unlike a dict's, these go through a subclass's `__setitem__`. */
function updateInOrder(self: PyDict, args: Value[], keywords: Keywords): void {
  const given = call(dictType, args, keywordsOf(keywords)) as PyDict;
  for (const [key, value] of given.entries) setItem(self, key, value);
}

defineMethods(orderedDictType, {
  "__init__(*args, **kwargs)": updateInOrder,
  "update(*args, **kwargs)": updateInOrder,
  "pop(key, default?)": (self, key, fallback) =>
    callAsDict(self, "pop", fallback === undefined ? [key] : [key, fallback]),
  "setdefault(key, default?)": (self, key, fallback = null) => {
    if (self.has(key)) return getItem(self, key);
    setItem(self, key, fallback);
    return fallback;
  },
  "__eq__(other, /)": orderedEquals,
  "__ne__(other, /)": (self, other) =>
    other instanceof PyDict ? !orderedEquals(self, other) : NotImplemented,
  "__repr__()": (self) =>
    reprOnce(
      self,
      "...",
      () => `${self.type.name}(${self.size ? repr(new PyList(pairsOf(self))) : ""})`,
    ),
  "copy()": (self) => call(self.type, [self]),
  "move_to_end(key, last?)": (self, key, last = true) => {
    const value = self.delete(key);
    if (value === undefined) throw keyError(key);
    const others = isTruthy(last) ? [] : [...self.entries];
    if (others.length > 0) self.clear();
    self.set(key, value);
    for (const entry of others) self.set(...entry);
  },
  "popitem(last?)": (self, last = true) => {
    const [first] = self.entries;
    if (!first) throw keyError("dictionary is empty");
    if (isTruthy(last)) return callAsDict(self, "popitem", []);
    self.delete(first[0]);
    return new PyTuple(first);
  },
});
defineUnion(orderedDictType);
keepEntries(orderedDictType);
