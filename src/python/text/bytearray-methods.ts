/** What changes a `bytearray` in place. */
import {
  bytearrayType,
  defineMethods,
  indexError,
  PyBytes,
  PySlice,
  reserveBytes,
  resolveIndex,
  resolveSlice,
  toIndex,
  type Value,
  valueError,
} from "../runtime/index.ts";
import { collectBytes, toByte, toBytes } from "./bytes-methods.ts";
import { repeated } from "./padding.ts";

function splice(self: PyBytes, start: number, count: number, inserted: string): void {
  reserveBytes(self.data.length + inserted.length);
  if (start === self.data.length) self.data += inserted;
  else self.data = self.data.slice(0, start) + inserted + self.data.slice(start + count);
}

function assignSlice(self: PyBytes, slice: PySlice, inserted: string): void {
  const { start, step, count } = resolveSlice(slice, self.data.length);
  if (step === 1) {
    splice(self, start, count, inserted);
    return;
  }
  if (inserted !== "" && inserted.length !== count) {
    throw valueError(
      `attempt to assign bytes of size ${inserted.length} to extended slice of size ${count}`,
    );
  }
  const bytes = self.data.split("");
  for (let at = 0; at < count; at++) bytes[start + at * step] = inserted.charAt(at);
  self.data = bytes.join("");
}

const positionOf = (self: PyBytes, key: Value) => resolveIndex(key, self.data.length, "bytearray");

bytearrayType.members.set("__hash__", null);

defineMethods(bytearrayType, {
  "__setitem__(key, value, /)": (self, key, value) =>
    key instanceof PySlice
      ? assignSlice(self, key, collectBytes(value))
      : splice(self, positionOf(self, key), 1, toByte(value)),
  "__delitem__(key, /)": (self, key) =>
    key instanceof PySlice
      ? assignSlice(self, key, "")
      : splice(self, positionOf(self, key), 1, ""),
  "__iadd__(other, /)": (self, other) => {
    splice(self, self.data.length, 0, toBytes(other));
    return self;
  },
  "__imul__(count, /)": (self, count) => {
    self.data = repeated(self.data, toIndex(count));
    return self;
  },
  "append(item, /)": (self, item) => splice(self, self.data.length, 0, toByte(item)),
  "extend(iterable, /)": (self, iterable) =>
    splice(self, self.data.length, 0, collectBytes(iterable)),
  "insert(index, item, /)": (self, index, item) =>
    assignSlice(self, new PySlice(index, index, null), toByte(item)),
  "pop(index?, /)": (self, index = -1) => {
    if (self.data === "") throw indexError("pop from empty bytearray");
    const at = positionOf(self, index);
    const byte = self.data.charCodeAt(at);
    splice(self, at, 1, "");
    return byte;
  },
  "remove(value, /)": (self, value) => {
    const at = self.data.indexOf(toByte(value));
    if (at < 0) throw valueError("value not found in bytearray");
    splice(self, at, 1, "");
  },
  "reverse()": (self) => {
    self.data = self.data.split("").reverse().join("");
  },
  "clear()": (self) => {
    self.data = "";
  },
  "copy()": (self) => new PyBytes(self.data, bytearrayType),
});
