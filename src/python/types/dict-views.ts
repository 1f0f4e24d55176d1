import {
  type BinaryOperator,
  binaryMethods,
  comparisons,
  contains,
  defineComparisons,
  defineMethods,
  defineOperator,
  equals,
  iterate,
  iteratorType,
  lengthOf,
  NotImplemented,
  nativeType,
  type PyDict,
  PyIterator,
  PyList,
  PyObject,
  PySet,
  PyTuple,
  type PyType,
  refuseMembers,
  repr,
  reprOnce,
  runtimeError,
  toArray,
  type Value,
} from "../runtime/index.ts";
import { setOperators } from "./set.ts";

type Entry = [key: Value, value: Value];

/** What distinguishes `keys()`, `values()` and `items()`. */
interface ViewKind {
  readonly type: PyType<DictView>;
  readonly iterator: PyType;
  readonly source: (dict: PyDict) => Iterable<Value | Entry>;
}

export class DictView extends PyObject {
  readonly dict: PyDict;
  readonly kind: ViewKind;

  constructor(dict: PyDict, kind: ViewKind) {
    super(kind.type);
    this.dict = dict;
    this.kind = kind;
  }
}

export class DictIterator extends PyIterator {
  declare private dict: PyDict | undefined;
  declare private readonly source: Iterator<Value | Entry>;
  declare private readonly size: number;
  declare private given: number;

  constructor(dict: PyDict, kind: ViewKind, isReversed = false) {
    super(kind.iterator);
    const source = isReversed ? [...kind.source(dict)].reverse() : kind.source(dict);
    this.dict = dict;
    this.source = source[Symbol.iterator]();
    this.size = dict.size;
    this.given = 0;
  }

  next(): Value | undefined {
    if (this.dict === undefined) return undefined;
    if (this.dict.size !== this.size)
      throw runtimeError("dictionary changed size during iteration");
    const { done, value } = this.source.next();
    if (done) this.dict = undefined;
    else if (++this.given > this.size)
      throw runtimeError("dictionary keys changed during iteration");
    return Array.isArray(value) ? new PyTuple(value) : value;
  }
}

function viewName({ dict, type }: DictView): string {
  const isOrdered = dict.type.mro.some(
    ({ name, isMutable }) => name === "OrderedDict" && !isMutable,
  );
  return isOrdered ? `o${type.name}` : type.name;
}

function viewKind(noun: string, source: ViewKind["source"]): ViewKind {
  const type = nativeType<DictView>(`dict_${noun}s`);
  defineMethods(type, {
    "__iter__()": ({ dict, kind }) => new DictIterator(dict, kind),
    "__reversed__()": ({ dict, kind }) => new DictIterator(dict, kind, true),
    "__len__()": ({ dict }) => dict.size,
    "__repr__()": (self) =>
      reprOnce(self, "...", () => `${viewName(self)}(${repr(new PyList(toArray(self)))})`),
  });
  refuseMembers(type, "mapping");
  return { type, iterator: iteratorType(`dict_${noun}iterator`), source };
}

export const KEYS = viewKind("key", (dict) => dict.entries.keys());
export const VALUES = viewKind("value", (dict) => dict.entries.values());
export const ITEMS = viewKind("item", (dict) => dict.entries);

defineMethods(KEYS.type, { "__contains__(key, /)": ({ dict }, key) => dict.has(key) });

defineMethods(ITEMS.type, {
  "__contains__(item, /)": ({ dict }, item) => {
    if (!(item instanceof PyTuple) || item.items.length !== 2) return false;
    const [key, value] = item.items as Entry;
    const found = dict.get(key);
    return found !== undefined && equals(found, value);
  },
});

function isWithin(part: Value, whole: Value): boolean {
  return toArray(part).every((member) => contains(whole, member));
}

for (const { type } of [KEYS, ITEMS]) {
  type.members.set("__hash__", null);
  defineComparisons(type, (operator, self, other) => {
    const isSetLike =
      other instanceof PySet || (other instanceof DictView && other.kind !== VALUES);
    if (!isSetLike) return NotImplemented;
    const sign = self.dict.size - lengthOf(other);
    const isNested = sign > 0 ? isWithin(other, self) : isWithin(self, other);
    return comparisons[operator].holds(isNested ? sign : Number.NaN);
  });
  defineMethods(type, {
    "isdisjoint(other, /)": (self, other) => !toArray(other).some((item) => contains(self, item)),
  });
  for (const [operator, { update }] of Object.entries(setOperators)) {
    const combine = (left: Value, right: Value) => {
      const result = PySet.from(iterate(left));
      update(result, right);
      return result;
    };
    const { direct, reflected } = binaryMethods[operator as BinaryOperator];
    defineOperator(type, direct, combine);
    defineOperator(type, reflected, (self, other) => combine(other, self));
  }
}
