/** `str` as a sequence. Its named methods are in text/. */

import {
  characters,
  compareText,
  defineMethods,
  defineOrdering,
  getIterator,
  hashOf,
  NotImplemented,
  PySlice,
  reserveBytes,
  resolveIndex,
  resolveSlice,
  sliceItems,
  strType,
  strValue,
  typeError,
  typeName,
  type Value,
} from "../runtime/index.ts";

import { repeatCount } from "./sequence.ts";

/** Appending is faster than joining, until the chain of pieces grows long. */
const LONGEST_APPENDED = 64;

function sliceText(text: string, slice: PySlice): string {
  const all = characters(text);
  const { start, step, count } = resolveSlice(slice, all.length);
  if (step === 1 && typeof all === "string") return all.slice(start, start + count);
  if (count > LONGEST_APPENDED) return sliceItems(all, slice).join("");
  let picked = "";
  for (let at = 0; at < count; at++) picked += all[start + at * step];
  return picked;
}

function repeat(text: string, operand: Value): Value {
  const times = repeatCount(operand);
  if (times === undefined) return NotImplemented;
  reserveBytes(text.length * times);
  return text.repeat(times);
}

defineMethods(strType, {
  "__str__()": (self) => self,
  "__hash__()": (self) => hashOf(self),
  "__len__()": (self) => characters(self).length,
  "__iter__()": (self) => getIterator(self),
  "__getitem__(key, /)": (self, key) => {
    if (key instanceof PySlice) return sliceText(self, key);
    const all = characters(self);
    return all[resolveIndex(key, all.length, "string")];
  },
  "__contains__(part, /)": (self, part) => {
    const text = strValue(part);
    if (text !== undefined) return self.includes(text);
    throw typeError(`'in <string>' requires string as left operand, not ${typeName(part)}`);
  },
  "__add__(other, /)": (self, other) => {
    const text = strValue(other);
    return text === undefined ? NotImplemented : self + text;
  },
  "__mul__(times, /)": repeat,
  "__rmul__(times, /)": repeat,
});

defineOrdering(strType, (self, other) => {
  const text = strValue(other);
  return text === undefined ? undefined : compareText(self, text);
});
