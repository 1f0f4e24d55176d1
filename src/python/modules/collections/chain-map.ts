import {
  call,
  callMethod,
  contains,
  defineConstructor,
  defineGetters,
  defineMethods,
  deleteItem,
  getAttribute,
  getIterator,
  keyError,
  PyDict,
  PyList,
  PyObject,
  refuseMembers,
  repr,
  setItem,
  storeAttribute,
  toArray,
  typeName,
  typeOf,
  type Value,
} from "../../runtime/index.ts";
import { nativeTypeOf } from "../abc.ts";
import { callText } from "../declare.ts";
import { findItem, mutableMapping } from "./abc.ts";

export const chainMapType = nativeTypeOf(
  mutableMapping.type,
  "collections.ChainMap",
  mutableMapping,
);
chainMapType.instancesHaveAttributes = true;

const mapsOf = (self: Value) => toArray(getAttribute(self, "maps"));
const frontOf = (self: Value) => mapsOf(self)[0] ?? null;
const chained = (self: Value, maps: Value[]) => call(typeOf(self), maps);
const keysOf = (self: Value) =>
  PyDict.from(
    mapsOf(self)
      .reverse()
      .flatMap(toArray)
      .map((key) => [key, null]),
  );

function requireInFront(self: Value, key: Value): void {
  if (!contains(frontOf(self), key))
    throw keyError(`Key not found in the first mapping: ${repr(key)}`);
}

defineConstructor(chainMapType, "ChainMap(*args, **kwargs)", (cls) => new PyObject(cls));
defineGetters(chainMapType, { parents: (self) => chained(self, mapsOf(self).slice(1)) });
defineMethods(chainMapType, {
  "__init__(*maps)": (self, maps) =>
    storeAttribute(self, "maps", new PyList(maps.length > 0 ? maps : [new PyDict()])),
  "__getitem__(key, /)": (self, key) => {
    for (const map of mapsOf(self)) {
      const value = findItem(map, key);
      if (value !== undefined) return value;
    }
    throw keyError(key);
  },
  "__setitem__(key, value, /)": (self, key, value) => setItem(frontOf(self), key, value),
  "__delitem__(key, /)": (self, key) => {
    requireInFront(self, key);
    deleteItem(frontOf(self), key);
  },
  "__contains__(key, /)": (self, key) => mapsOf(self).some((map) => contains(map, key)),
  "__iter__()": (self) => getIterator(keysOf(self)),
  "__len__()": (self) => keysOf(self).size,
  "__repr__()": (self) => callText(typeName(self), mapsOf(self)),
  "new_child(m?)": (self, map) => chained(self, [map ?? new PyDict(), ...mapsOf(self)]),
  "copy()": (self) => chained(self, mapsOf(self).with(0, callMethod(frontOf(self), "copy", []))),
  "__copy__()": (self) => callMethod(self, "copy", []),
  "pop(*args)": (self, args) => callMethod(frontOf(self), "pop", args),
  "popitem()": (self) => callMethod(frontOf(self), "popitem", []),
  "clear()": (self) => callMethod(frontOf(self), "clear", []),
});
refuseMembers(chainMapType, "fromkeys __or__ __ror__");
