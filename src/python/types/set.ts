/** `set` and `frozenset`. Each operation visits members as CPython's does, to end in its order. */
import {
  type BinaryOperator,
  binaryMethods,
  comparisons,
  defineComparisons,
  defineConstructor,
  defineMethods,
  defineOperator,
  dictType,
  frozensetType,
  hashOf,
  type Int,
  isInstance,
  iterate,
  iteratorType,
  keyError,
  NotImplemented,
  PyDict,
  type PyIterator,
  PySet,
  repr,
  reprOnce,
  runtimeError,
  StepIterator,
  setType,
  signedHash,
  toArray,
  typeOf,
  type Value,
} from "../runtime/index.ts";

const setIteratorType = iteratorType("set_iterator");

function emptyLike(set: PySet): PySet {
  return new PySet(isInstance(set, frozensetType) ? frozensetType : setType);
}

function addAll(set: PySet, source: Value): PySet {
  if (source instanceof PySet) {
    set.merge(source);
    return set;
  }
  if (typeOf(source) === dictType) set.makeRoom((source as PyDict).size);
  for (const member of iterate(source)) set.add(member);
  return set;
}

const copy = (set: PySet) => addAll(emptyLike(set), set);
const asSet = (source: Value) => (source instanceof PySet ? source : addAll(new PySet(), source));

function selection(like: PySet, members: Iterable<Value>, test: (member: Value) => boolean): PySet {
  const result = emptyLike(like);
  for (const member of members) if (test(member)) result.add(member);
  return result;
}

function intersection(set: PySet, other: Value): PySet {
  if (other === set) return copy(set);
  if (other instanceof PySet && other.size > set.size) {
    return selection(set, set, (member) => other.has(member));
  }
  return selection(set, iterate(other), (member) => set.has(member));
}

function keepCommon(set: PySet, other: Value): void {
  set.replaceWith(intersection(set, other));
}

function removeAll(set: PySet, other: Value): PySet {
  for (const member of toArray(other)) set.delete(member);
  set.compact();
  return set;
}

function difference(set: PySet, other: Value): PySet {
  const isLookup = other instanceof PySet || other instanceof PyDict;
  if (!isLookup || set.size >> 2 > other.size) return removeAll(copy(set), other);
  return selection(set, set, (member) => !other.has(member));
}

function toggleAll(set: PySet, other: Value): PySet {
  for (const member of [...asSet(other)]) if (!set.delete(member)) set.add(member);
  return set;
}

function symmetricDifference(set: PySet, other: Value): PySet {
  return toggleAll(addAll(emptyLike(set), other), set);
}

/** Each operator as it makes a new set, and as it changes one. */
export const setOperators = {
  "|": { combine: (set: PySet, other: Value) => addAll(copy(set), other), update: addAll },
  "&": { combine: intersection, update: keepCommon },
  "-": { combine: difference, update: removeAll },
  "^": { combine: symmetricDifference, update: toggleAll },
};

function isSubset(part: PySet, whole: PySet): boolean {
  if (part.size > whole.size) return false;
  for (const member of part) if (!whole.has(member)) return false;
  return true;
}

/** A set cannot be a member, but may be asked for as the frozenset that it equals. */
function asMember(value: Value): Value {
  const isUnhashable = isInstance(value, setType) && typeOf(value).lookup("__hash__") === null;
  return isUnhashable ? addAll(new PySet(frozensetType), value) : value;
}

function iterateSet(set: PySet): PyIterator {
  const { size } = set;
  const members = set[Symbol.iterator]();
  let isDone = false;
  return new StepIterator(setIteratorType, () => {
    if (!isDone && set.size !== size) throw runtimeError("Set changed size during iteration");
    const step = members.next();
    isDone = step.done === true;
    return step.value;
  });
}

function show(set: PySet): string {
  if (set.size === 0) return `${set.type.name}()`;
  return reprOnce(set, `${set.type.name}(...)`, () => {
    const members = `{${[...set].map(repr).join(", ")}}`;
    return set.type === setType ? members : `${set.type.name}(${members})`;
  });
}

/** The same whatever the members' order. */
function hashMembers(set: PySet): Int {
  let mixed = 0n;
  for (const member of set) {
    const hash = BigInt(hashOf(member));
    mixed ^= (hash ^ 89869747n ^ (hash << 16n)) * 3644798167n;
  }
  mixed = BigInt.asUintN(64, mixed ^ (BigInt(set.size + 1) * 1927868237n));
  return signedHash((mixed ^ (mixed >> 11n) ^ (mixed >> 25n)) * 69069n + 907133923n);
}

for (const type of [setType, frozensetType]) {
  defineMethods(type, {
    "__repr__()": show,
    "__len__()": (self) => self.size,
    "__iter__()": iterateSet,
    "__contains__(member, /)": (self, member) => self.has(asMember(member)),
    "copy()": copy,
    "union(*others)": (self, others) => others.reduce(addAll, copy(self)),
    "intersection(*others)": (self, [first = self, ...rest]) =>
      rest.reduce(intersection, intersection(self, first)),
    "difference(*others)": (self, [first, ...rest]) =>
      first === undefined ? copy(self) : rest.reduce(removeAll, difference(self, first)),
    "symmetric_difference(other, /)": symmetricDifference,
    "issubset(other, /)": (self, other) => isSubset(self, asSet(other)),
    "issuperset(other, /)": (self, other) => isSubset(asSet(other), self),
    "isdisjoint(other, /)": (self, other) => intersection(self, other).size === 0,
  });
  defineComparisons(type, (operator, self, other) => {
    if (!(other instanceof PySet)) return NotImplemented;
    const isNested = isSubset(self, other) || isSubset(other, self);
    return comparisons[operator].holds(isNested ? self.size - other.size : Number.NaN);
  });
}

for (const [operator, { combine, update }] of Object.entries(setOperators)) {
  const methods = binaryMethods[operator as BinaryOperator];
  for (const type of [setType, frozensetType]) {
    defineOperator(type, methods.direct, (self, other) =>
      other instanceof PySet ? combine(self, other) : NotImplemented,
    );
    defineOperator(type, methods.reflected, (self, other) =>
      other instanceof PySet ? combine(other, self) : NotImplemented,
    );
  }
  defineOperator(setType, methods.inPlace, (self, other) => {
    if (!(other instanceof PySet)) return NotImplemented;
    update(self, other);
    return self;
  });
}

defineConstructor(frozensetType, "frozenset(iterable?, /)", (cls, source = "") =>
  addAll(new PySet(cls), source),
);
defineMethods(frozensetType, { "__hash__()": hashMembers });

defineConstructor(setType, "set(*args, **kwargs)", (cls) => new PySet(cls));
setType.members.set("__hash__", null);

defineMethods(setType, {
  "__init__(iterable?, /)": (self, source = "") => {
    self.clear();
    addAll(self, source);
  },
  "add(member, /)": (self, member) => self.add(member),
  "discard(member, /)": (self, member) => {
    self.delete(asMember(member));
  },
  "remove(member, /)": (self, member) => {
    if (!self.delete(asMember(member))) throw keyError(member);
  },
  "pop()": (self) => {
    if (self.size === 0) throw keyError("pop from an empty set");
    return self.pop();
  },
  "clear()": (self) => self.clear(),
  "update(*others)": (self, others) => {
    for (const other of others) addAll(self, other);
  },
  "intersection_update(*others)": (self, others) => {
    for (const other of others) keepCommon(self, other);
  },
  "difference_update(*others)": (self, others) => {
    for (const other of others) removeAll(self, other);
  },
  "symmetric_difference_update(other, /)": (self, other) => {
    toggleAll(self, other);
  },
});
