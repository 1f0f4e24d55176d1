import {
  call,
  callMethod,
  callSpecial,
  contains,
  defineClassMethods,
  defineConstructor,
  defineMethods,
  deleteItem,
  dictType,
  getAttribute,
  getItem,
  getIterator,
  keyError,
  lengthOf,
  PyDict,
  PyObject,
  refuseMembers,
  repr,
  setAttribute,
  setItem,
  type Value,
} from "../../runtime/index.ts";
import { fromKeys } from "../../types/dict.ts";
import { nativeTypeOf } from "../abc.ts";
import { keywordsOf } from "../declare.ts";
import { mutableMapping } from "./abc.ts";

export const userDictType = nativeTypeOf(
  mutableMapping.type,
  "collections.UserDict",
  mutableMapping,
);
userDictType.instancesHaveAttributes = true;

const dataOf = (self: Value) => getAttribute(self, "data");

defineConstructor(userDictType, "UserDict(*args, **kwargs)", (cls) => new PyObject(cls));
defineMethods(userDictType, {
  "__init__(dict?, /, **kwargs)": (self, source = null, keywords) => {
    setAttribute(self, "data", new PyDict(dictType));
    if (source !== null) callMethod(self, "update", [source]);
    if (keywords.size > 0) callMethod(self, "update", [call(dictType, [], keywordsOf(keywords))]);
  },
  "__len__()": (self) => lengthOf(dataOf(self)),
  "__iter__()": (self) => getIterator(dataOf(self)),
  "__contains__(key, /)": (self, key) => contains(dataOf(self), key),
  "__getitem__(key, /)": (self, key) => {
    if (contains(dataOf(self), key)) return getItem(dataOf(self), key);
    const fallback = callSpecial(self, "__missing__", [key]);
    if (fallback === undefined) throw keyError(key);
    return fallback;
  },
  "__setitem__(key, item, /)": (self, key, item) => setItem(dataOf(self), key, item),
  "__delitem__(key, /)": (self, key) => deleteItem(dataOf(self), key),
  "__repr__()": (self) => repr(dataOf(self)),
});

refuseMembers(userDictType, "copy __copy__ __or__ __ror__ __ior__");
defineClassMethods(userDictType, { "fromkeys(iterable, value?)": fromKeys });
