import {
  type Comparison,
  call,
  callSpecial,
  compare,
  comparisons,
  defineComparisons,
  defineConstructor,
  defineGetters,
  defineMethods,
  defineOperator,
  findAttribute,
  isCallable,
  isTruthy,
  iterate,
  type Keywords,
  NotImplemented,
  nativeFunction,
  nativeFunctions,
  nativeType,
  objectType,
  PyDict,
  PyMethod,
  PyObject,
  PyTuple,
  type PyType,
  setAttribute,
  storeAttribute,
  toIndex,
  toText,
  typeError,
  typeOf,
  type Value,
  valueError,
} from "../runtime/index.ts";
import { toClass } from "./abc.ts";
import { resultTuple } from "./collections/named-tuple.ts";
import { byName, callText, keywordsOf, type Members } from "./declare.ts";

export function updateWrapper(wrapper: Value, wrapped: Value): Value {
  for (const name of ["__name__", "__qualname__", "__doc__"]) {
    const value = findAttribute(wrapped, name);
    if (value !== undefined) setAttribute(wrapper, name, value);
  }
  const own = wrapped instanceof PyObject ? wrapped.attributes : undefined;
  for (const [name, value] of [...(own ?? []), ["__wrapped__", wrapped] as const])
    setAttribute(wrapper, name, value);
  return wrapper;
}

const partialType = nativeType<PartialCall>("functools.partial");
partialType.instancesHaveAttributes = true;

class PartialCall extends PyObject {
  func: Value = null;
  args: Value[] = [];
  keywords = new PyDict();
}

defineConstructor(
  partialType,
  "partial(func, /, *args, **keywords)",
  (cls, func, args, keywords) => {
    if (!isCallable(func)) throw typeError("the first argument must be callable");
    return Object.assign(new PartialCall(cls), { func, args, keywords: PyDict.from(keywords) });
  },
);
defineGetters(partialType, {
  func: (self) => self.func,
  args: (self) => new PyTuple(self.args),
  keywords: (self) => self.keywords,
});
defineMethods(partialType, {
  "__call__(*args, **keywords)": (self, args, keywords) =>
    call(self.func, [...self.args, ...args], keywordsOf([...self.keywords.entries, ...keywords])),
  "__repr__()": (self) =>
    callText("functools.partial", [self.func, ...self.args], keywordsOf(self.keywords.entries)),
});

const cachedType = nativeType<CachedFunction>("functools._lru_cache_wrapper");
cachedType.instancesHaveAttributes = true;
const cacheInfoType = resultTuple("functools.CacheInfo", "hits misses maxsize currsize");

class CachedFunction extends PyMethod {
  readonly results = new PyDict();
  readonly wrapped: Value;
  readonly limit: number | null;
  readonly typed: boolean;
  hits = 0;
  misses = 0;

  constructor(wrapped: Value, limit: number | null, typed: boolean) {
    super(cachedType);
    this.wrapped = wrapped;
    this.limit = limit;
    this.typed = typed;
  }

  call(args: Value[], keywords?: Keywords): Value {
    const key = this.#keyFor(args, keywords);
    let result = this.limit === null ? this.results.get(key) : this.results.delete(key);
    if (result === undefined) {
      this.misses++;
      result = call(this.wrapped, args, keywords);
    } else this.hits++;
    this.results.set(key, result);
    if (this.results.size > (this.limit ?? Infinity))
      this.results.delete(this.results.entries.keys().next().value ?? null);
    return result;
  }

  #keyFor(args: Value[], keywords: Keywords | undefined): Value {
    const parts = keywords ? [...args, cachedType, ...[...keywords].flat()] : args;
    const [only] = parts;
    if (parts.length === 1 && (typeof only === "number" || typeof only === "string")) return only;
    return new PyTuple(this.typed ? [...parts, ...parts.map(typeOf)] : parts);
  }
}

defineMethods(cachedType, {
  "cache_info()": (self) =>
    new PyTuple([self.hits, self.misses, self.limit, self.results.size], cacheInfoType),
  "cache_clear()": (self) => {
    self.results.clear();
    self.hits = self.misses = 0;
  },
});

function cached(wrapped: Value, size: Value, typed: Value): Value {
  const limit = size === null ? null : Math.max(toIndex(size), 0);
  return updateWrapper(new CachedFunction(wrapped, limit, isTruthy(typed)), wrapped);
}

const keyType = nativeType<SortKey>("functools.KeyWrapper");

class SortKey extends PyObject {
  item: Value = null;
  order: Value = null;
}

defineGetters(keyType, { obj: (self) => self.item });
defineComparisons(keyType, (operator, self, other) => {
  if (!(other instanceof SortKey)) throw typeError("other argument must be K instance");
  return compare(operator, call(self.order, [self.item, other.item]), 0);
});

const cachedPropertyType = nativeType<CachedProperty>("functools.cached_property");

class CachedProperty extends PyObject {
  compute: Value = null;
  name = "";
}

defineConstructor(cachedPropertyType, "cached_property(func)", (cls, compute) =>
  Object.assign(new CachedProperty(cls), { compute }),
);
defineMethods(cachedPropertyType, {
  "__set_name__(owner, name)": (self, _, name) => {
    self.name = toText(name);
  },
  "__get__(instance, owner?)": (self, instance) => {
    if (instance === null) return self;
    const value = call(self.compute, [instance]);
    storeAttribute(instance, self.name, value);
    return value;
  },
});

const ORDERINGS: Comparison[] = ["<", "<=", ">", ">="];

function totalOrdering(type: PyType): PyType {
  const isWritten = (operator: Comparison) =>
    type.lookup(comparisons[operator].method) !== objectType.lookup(comparisons[operator].method);
  const root = ORDERINGS.find(isWritten);
  if (!root || !type.isMutable)
    throw valueError("must define at least one ordering operation: < > <= >=");
  for (const operator of ORDERINGS.filter((other) => !isWritten(other))) {
    defineOperator(type as PyType<Value>, comparisons[operator].method, (self, other) => {
      const verdict = callSpecial(self, comparisons[root].method, [other]) ?? null;
      if (verdict === NotImplemented) return verdict;
      const holds = isTruthy(verdict);
      const sign = (root.startsWith("<") ? -1 : 1) * (holds ? 1 : -1);
      // Equality is asked only when the answer turns on it, so a class without `__eq__` still orders.
      const { holds: test } = comparisons[operator];
      const mayBeEqual = holds === root.endsWith("=") && test(0) !== test(sign);
      return test(mayBeEqual && isTruthy(compare("==", self, other)) ? 0 : sign);
    });
  }
  return type;
}

export const functools: Members = {
  ...byName(partialType, cachedPropertyType),
  ...nativeFunctions({
    "reduce(function, iterable, initial?, /)": (combine, iterable, initial) => {
      let total = initial;
      for (const item of iterate(iterable))
        total = total === undefined ? item : call(combine, [total, item]);
      if (total === undefined) throw typeError("reduce() of empty iterable with no initial value");
      return total;
    },
    "update_wrapper(wrapper, wrapped, assigned!, updated!)": updateWrapper,
    "wraps(wrapped, assigned!, updated!)": (wrapped) =>
      nativeFunction("wraps(wrapper)", (wrapper) => updateWrapper(wrapper, wrapped)),
    "cache(user_function, /)": (wrapped) => cached(wrapped, null, false),
    "lru_cache(maxsize?, typed?)": (size = 128, typed = false) =>
      isCallable(size)
        ? cached(size, 128, typed)
        : nativeFunction("lru_cache(user_function)", (wrapped) => cached(wrapped, size, typed)),
    "cmp_to_key(mycmp)": (order) =>
      nativeFunction("K(obj)", (item) => Object.assign(new SortKey(keyType), { item, order })),
    "total_ordering(cls)": (type) => totalOrdering(toClass(type)),
  }),
};
