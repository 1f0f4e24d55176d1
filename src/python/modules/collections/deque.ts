import {
  binary,
  call,
  compareItems,
  defineComparisons,
  defineConstructor,
  defineDataHooks,
  defineGetters,
  defineMethods,
  equals,
  indexError,
  iterate,
  iteratorType,
  NotImplemented,
  nativeType,
  PyList,
  PyObject,
  PySlice,
  repr,
  reprOnce,
  resolveIndex,
  resolveSlice,
  runtimeError,
  StepIterator,
  toArray,
  toIndex,
  type Value,
  valueError,
} from "../../runtime/index.ts";
import { allowSubscript } from "../../types/generic-alias.ts";
import { isAbsent } from "../declare.ts";

export const dequeType = nativeType<Deque>("collections.deque");
const dequeIteratorType = iteratorType("_collections._deque_iterator");

/** The items are `slots` from `head` on; the room before them makes the left end as cheap as the right. */
export class Deque extends PyObject {
  slots: Value[] = [];
  head = 0;
  maxLength = Infinity;
  changes = 0;

  get length(): number {
    return this.slots.length - this.head;
  }

  items(): Value[] {
    return this.slots.slice(this.head);
  }

  replace(items: Value[], room = 0): void {
    this.slots = room > 0 ? new Array<Value>(room).fill(null).concat(items) : items;
    this.head = room;
    this.changes++;
  }

  append(item: Value): void {
    this.slots.push(item);
    this.changes++;
    if (this.length > this.maxLength) this.popLeft();
  }

  appendLeft(item: Value): void {
    if (this.head === 0) this.replace(this.slots, this.length + 4);
    this.slots[--this.head] = item;
    this.changes++;
    if (this.length > this.maxLength) this.pop();
  }

  pop(): Value {
    this.#beforePop();
    return this.slots.pop() ?? null;
  }

  popLeft(): Value {
    this.#beforePop();
    const item = this.slots[this.head] ?? null;
    this.slots[this.head++] = null;
    if (this.head > 4 * this.length + 32) this.replace(this.items());
    return item;
  }

  #beforePop(): void {
    if (this.length === 0) throw indexError("pop from an empty deque");
    this.changes++;
  }
}

const maxlenOf = (self: Deque) => (self.maxLength === Infinity ? null : self.maxLength);
const slotOf = (self: Deque, index: Value) =>
  self.head + resolveIndex(toIndex(index), self.length, "deque");
const copyOf = (self: Deque, items: Value = self) =>
  call(self.type, maxlenOf(self) === null ? [items] : [items, self.maxLength]);

function extend(self: Deque, source: Value, add: "append" | "appendLeft"): void {
  for (const item of source === self ? self.items() : iterate(source)) self[add](item);
}

function walk(self: Deque, backward: boolean): Value {
  const { changes, length } = self;
  let done = 0;
  return new StepIterator(dequeIteratorType, () => {
    if (self.changes !== changes) throw runtimeError("deque mutated during iteration");
    if (done === length) return undefined;
    return self.slots[self.head + (backward ? length - ++done : done++)];
  });
}

function indexOf(self: Deque, item: Value, from: Value = null, to: Value = null): number {
  const { start, stop } = resolveSlice(new PySlice(from, to, null), self.length);
  const at = self
    .items()
    .findIndex((other, index) => index >= start && index < stop && equals(other, item));
  if (at < 0) throw valueError(`${repr(item)} is not in deque`);
  return at;
}

function removeSlot(self: Deque, slot: number): void {
  self.slots.splice(slot, 1);
  self.changes++;
}

const repeat = (self: Deque, count: Value) =>
  copyOf(self, binary("*", new PyList(self.items()), count));

defineConstructor(dequeType, "deque(*args, **kwargs)", (cls) => new Deque(cls));
defineGetters(dequeType, { maxlen: maxlenOf });
defineMethods(dequeType, {
  "__init__(iterable?, maxlen?)": (self, iterable, maxlen) => {
    self.maxLength = isAbsent(maxlen) ? Infinity : toIndex(maxlen);
    if (self.maxLength < 0) throw valueError("maxlen must be non-negative");
    self.replace([]);
    if (iterable !== undefined) extend(self, iterable, "append");
  },
  "append(x, /)": (self, item) => self.append(item),
  "appendleft(x, /)": (self, item) => self.appendLeft(item),
  "pop()": (self) => self.pop(),
  "popleft()": (self) => self.popLeft(),
  "extend(iterable, /)": (self, source) => extend(self, source, "append"),
  "extendleft(iterable, /)": (self, source) => extend(self, source, "appendLeft"),
  "clear()": (self) => self.replace([]),
  "reverse()": (self) => self.replace(self.items().reverse()),
  "copy()": (self) => copyOf(self),
  "count(x, /)": (self, item) => self.items().filter((other) => equals(other, item)).length,
  "index(x, start?, stop?, /)": indexOf,
  "remove(x, /)": (self, item) => removeSlot(self, self.head + indexOf(self, item)),
  "insert(i, x, /)": (self, index, item) => {
    if (self.length === self.maxLength) throw indexError("deque already at its maximum size");
    self.replace(self.items().toSpliced(toIndex(index), 0, item));
  },
  "rotate(n?, /)": (self, n = 1) => {
    const steps = toIndex(n) % self.length;
    for (let step = 0; step < steps; step++) self.appendLeft(self.pop());
    for (let step = 0; step > steps; step--) self.append(self.popLeft());
  },
  "__len__()": (self) => self.length,
  "__iter__()": (self) => walk(self, false),
  "__reversed__()": (self) => walk(self, true),
  "__getitem__(index, /)": (self, index) => self.slots[slotOf(self, index)],
  "__setitem__(index, value, /)": (self, index, value) => {
    self.slots[slotOf(self, index)] = value;
  },
  "__delitem__(index, /)": (self, index) => removeSlot(self, slotOf(self, index)),
  "__add__(other, /)": (self, other) =>
    other instanceof Deque
      ? copyOf(self, new PyList(self.items().concat(other.items())))
      : NotImplemented,
  "__iadd__(other, /)": (self, other) => {
    extend(self, other, "append");
    return self;
  },
  "__mul__(count, /)": repeat,
  "__rmul__(count, /)": repeat,
  "__imul__(count, /)": (self, count) => {
    self.replace(toArray(repeat(self, count)));
    return self;
  },
  "__repr__()": (self) => {
    const limit = maxlenOf(self) === null ? "" : `, maxlen=${self.maxLength}`;
    return reprOnce(
      self,
      "[...]",
      () => `${self.type.name}(${repr(new PyList(self.items()))}${limit})`,
    );
  },
});
defineComparisons(dequeType, (operator, self, other) =>
  other instanceof Deque ? compareItems(operator, self.items(), other.items()) : NotImplemented,
);
dequeType.members.set("__hash__", null);
allowSubscript(dequeType);
defineDataHooks(dequeType, {
  toJson: (self) => new PyList(self.items()),
  keep: {
    save: (self) => [new PyList(self.items()), maxlenOf(self)],
    restore: (parts) => call(dequeType, parts),
  },
});
