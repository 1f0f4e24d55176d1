import {
  call,
  callSpecial,
  defineClassMethods,
  defineConstructor,
  defineMethods,
  dictType,
  equals,
  exceptions,
  findAttribute,
  getItem,
  isIterable,
  iterate,
  keyError,
  NativeMethod,
  NO_KEYWORDS,
  NotImplemented,
  nested,
  PyDict,
  PyException,
  PyRecord,
  PyTuple,
  repr,
  reprOnce,
  setItem,
  toArray,
  typeError,
  typeOf,
  type Value,
  valueError,
} from "../runtime/index.ts";

import { DictIterator, DictView, ITEMS, KEYS, VALUES } from "./dict-views.ts";

type Entry = readonly [Value, Value];

/** The entries of a dict, or of anything with `keys()` and subscripts. */
export function mappingEntries(source: Value): Iterable<Entry> | undefined {
  const isOwnOrder = typeOf(source).lookup("__iter__") instanceof NativeMethod;
  if (source instanceof PyDict && isOwnOrder) return source.entries;
  const keys = findAttribute(source, "keys");
  if (keys === undefined) return undefined;
  return toArray(call(keys, [])).map((key) => [key, getItem(source, key)]);
}

function* pairsOf(source: Value): Generator<Entry> {
  let at = 0;
  for (const item of iterate(source)) {
    const element = `dictionary update sequence element #${at++}`;
    if (!isIterable(item)) throw typeError(`cannot convert ${element} to a sequence`);
    const pair = toArray(item);
    if (pair.length !== 2) throw valueError(`${element} has length ${pair.length}; 2 is required`);
    yield pair as [Value, Value];
  }
}

function updateDict(dict: PyDict, source: Value | undefined, keywords = NO_KEYWORDS): void {
  const entries = source === undefined ? [] : (mappingEntries(source) ?? pairsOf(source));
  for (const [key, value] of entries) dict.set(key, value);
  for (const [key, value] of keywords) dict.set(key, value);
}

function dictRepr(dict: PyDict): string {
  return reprOnce(dict, "{...}", () => {
    const entries = [...dict.entries].map(([key, value]) => `${repr(key)}: ${repr(value)}`);
    return `{${entries.join(", ")}}`;
  });
}

function copy(dict: PyDict): PyDict {
  const duplicate = dict instanceof PyRecord ? new PyRecord() : new PyDict();
  for (const [key, value] of dict.entries) duplicate.set(key, value);
  return duplicate;
}

function merged(left: Value, right: Value): Value {
  if (!(left instanceof PyDict && right instanceof PyDict)) return NotImplemented;
  const result = copy(left);
  updateDict(result, right);
  return result;
}

function hasSameEntries(left: PyDict, right: PyDict): boolean {
  if (left.size !== right.size) return false;
  for (const [key, value] of left.entries) {
    const other = right.get(key);
    if (other === undefined || !equals(value, other)) return false;
  }
  return true;
}

/** Keeps the dict, so that a hint can name its keys if this ends the program. */
export class MissingKey extends PyException {
  readonly dict: PyDict;

  constructor(dict: PyDict, key: Value) {
    super(exceptions.KeyError, [key]);
    this.dict = dict;
  }
}

function present(value: Value | undefined, dict: PyDict, key: Value): Value {
  if (value === undefined) throw new MissingKey(dict, key);
  return value;
}

defineConstructor(dictType, "dict(*args, **kwargs)", (cls) => new PyDict(cls));
dictType.members.set("__hash__", null);

defineMethods(dictType, {
  "__init__(source?, /, **kwargs)": updateDict,
  "update(source?, /, **kwargs)": updateDict,
  "__repr__()": dictRepr,
  "__len__()": (self) => self.size,
  "__iter__()": (self) => new DictIterator(self, KEYS),
  "__reversed__()": (self) => new DictIterator(self, KEYS, true),
  "__contains__(key, /)": (self, key) => self.has(key),
  "__getitem__(key, /)": (self, key) => {
    const value = self.get(key);
    return value === undefined
      ? present(callSpecial(self, "__missing__", [key]), self, key)
      : value;
  },
  "__setitem__(key, value, /)": (self, key, value) => self.set(key, value),
  "__delitem__(key, /)": (self, key) => {
    present(self.delete(key), self, key);
  },
  "__eq__(other, /)": (self, other) =>
    other instanceof PyDict ? nested(() => hasSameEntries(self, other)) : NotImplemented,
  "__or__(other, /)": merged,
  "__ror__(other, /)": (self, other) => merged(other, self),
  "__ior__(other, /)": (self, other) => {
    updateDict(self, other);
    return self;
  },
  "keys()": (self) => new DictView(self, KEYS),
  "values()": (self) => new DictView(self, VALUES),
  "items()": (self) => new DictView(self, ITEMS),
  "get(key, default?, /)": (self, key, fallback) => {
    const value = self.get(key);
    return value === undefined ? fallback : value;
  },
  "setdefault(key, default?, /)": (self, key, fallback = null) => {
    const value = self.get(key);
    if (value !== undefined) return value;
    self.set(key, fallback);
    return fallback;
  },
  "pop(key, default?, /)": (self, key, fallback) => {
    const value = self.delete(key);
    return value === undefined ? present(fallback, self, key) : value;
  },
  "popitem()": (self) => {
    const key = self.lastKey();
    if (key === undefined) throw keyError("popitem(): dictionary is empty");
    return new PyTuple([key, present(self.delete(key), self, key)]);
  },
  "clear()": (self) => self.clear(),
  "copy()": copy,
});

export function fromKeys(cls: Value, keys: Value, value: Value = null): Value {
  const dict = call(cls, []);
  for (const key of iterate(keys)) setItem(dict, key, value);
  return dict;
}

defineClassMethods(dictType, { "fromkeys(iterable, value?, /)": fromKeys });
