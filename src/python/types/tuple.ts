import {
  defineConstructor,
  defineMethods,
  hashItems,
  ItemsIterator,
  PyTuple,
  repr,
  reprOnce,
  toArray,
  tupleIteratorType,
  tupleType,
} from "../runtime/index.ts";
import { defineSequence } from "./sequence.ts";

defineConstructor(tupleType, "tuple(iterable?, /)", (cls, source) => {
  if (source instanceof PyTuple && source.type === tupleType && cls === tupleType) return source;
  return new PyTuple(source === undefined ? [] : toArray(source), cls);
});

defineSequence(
  tupleType,
  (items) => new PyTuple(items),
  () => "tuple.index(x): x not in tuple",
);

defineMethods(tupleType, {
  "__iter__()": (self) => new ItemsIterator(tupleIteratorType, self),
  "__hash__()": (self) => hashItems(self.items),
  "__repr__()": (self) =>
    reprOnce(self, "(...)", () => {
      const { items } = self;
      return `(${items.map(repr).join(", ")}${items.length === 1 ? "," : ""})`;
    }),
});
