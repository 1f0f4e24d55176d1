import {
  compareItems,
  defineComparisons,
  defineConstructor,
  defineGetters,
  defineMethods,
  NotImplemented,
  PySlice,
  PyTuple,
  repr,
  resolveSlice,
  sliceType,
  toIndex,
  valueError,
} from "../runtime/index.ts";

const partsOf = ({ start, stop, step }: PySlice) => [start, stop, step];

defineConstructor(sliceType, "slice(start, stop?, step?, /)", (_cls, first, stop, step = null) =>
  stop === undefined ? new PySlice(null, first, null) : new PySlice(first, stop, step),
);

sliceType.members.set("__hash__", null);

defineMethods(sliceType, {
  "__repr__()": (self) => `slice(${partsOf(self).map(repr).join(", ")})`,
  "indices(length, /)": (self, length) => {
    if (toIndex(length) < 0) throw valueError("length should not be negative");
    const { start, stop, step } = resolveSlice(self, toIndex(length));
    return new PyTuple([start, stop, step]);
  },
});

defineComparisons(sliceType, (operator, self, other) =>
  other instanceof PySlice ? compareItems(operator, partsOf(self), partsOf(other)) : NotImplemented,
);

defineGetters(sliceType, {
  start: (self) => self.start,
  stop: (self) => self.stop,
  step: (self) => self.step,
});
