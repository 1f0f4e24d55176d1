import {
  type ArgumentsOf,
  binary,
  call,
  defineClassMethods,
  defineConstructor,
  equals,
  findInt,
  isTruthy,
  iterate,
  iteratorOver,
  iteratorType,
  nativeFunction,
  type PyIterator,
  PyTuple,
  type PyType,
  reserveItems,
  StepIterator,
  toArray,
  toIndex,
  type Value,
  valueError,
} from "../runtime/index.ts";
import { byName, isAbsent, type Members, type Optional } from "./declare.ts";

type Step = () => Optional;

/** A class whose instances step through what `start` gives for the arguments. */
function tool<Header extends string>(
  header: Header,
  start: (...args: ArgumentsOf<Header>) => Iterable<Value> | Step,
): PyType {
  const type = iteratorType(`itertools.${header.slice(0, header.indexOf("("))}`);
  defineConstructor(type, header, (cls, ...args) => {
    const source = start(...args);
    return typeof source === "function" ? new StepIterator(cls, source) : iteratorOver(cls, source);
  });
  return type;
}

function* concatenated(iterables: Iterable<Value>): Generator<Value> {
  for (const iterable of iterables) yield* iterate(iterable);
}

function* cycled(source: PyIterator): Generator<Value> {
  const seen: Value[] = [];
  for (const item of source) {
    seen.push(item);
    yield item;
  }
  while (seen.length > 0) yield* seen;
}

function* accumulated(source: PyIterator, combine: Value, initial: Optional): Generator<Value> {
  let total = isAbsent(initial) ? source.next() : initial;
  while (total !== undefined) {
    yield total;
    const item = source.next();
    if (item === undefined) return;
    total = combine === null ? binary("+", total, item) : call(combine, [total, item]);
  }
}

function* sliced(source: PyIterator, start: number, stop: number, step: number): Generator<Value> {
  for (let at = 0; at < Math.max(start, stop); at++) {
    const item = source.next();
    if (item === undefined) return;
    if (at >= start && (at - start) % step === 0) yield item;
  }
}

function* paired(source: PyIterator): Generator<Value> {
  let previous: Optional;
  for (const item of source) {
    if (previous !== undefined) yield new PyTuple([previous, item]);
    previous = item;
  }
}

/** Passes on the items that `verdict` keeps, until it gives `undefined`. */
function* filtered(
  source: PyIterator,
  verdict: (item: Value) => boolean | undefined,
): Generator<Value> {
  for (const item of source) {
    const keep = verdict(item);
    if (keep === undefined) return;
    if (keep) yield item;
  }
}

const grouperType = iteratorType("itertools._grouper");

/** Every group reads from the one source, so moving on to the next group ends the last. */
function grouped(source: PyIterator, keyOf: Value): Step {
  let ahead: { key: Value; item: Value } | undefined;
  let current: { key: Value } | undefined;
  const peek = () => {
    const item = ahead ? undefined : source.next();
    if (item !== undefined) ahead = { key: keyOf === null ? item : call(keyOf, [item]), item };
    return ahead;
  };
  const take = (group: typeof current) => {
    const next = group === current ? peek() : undefined;
    if (!next || !group || !equals(group.key, next.key)) return undefined;
    ahead = undefined;
    return next.item;
  };
  return () => {
    while (current && take(current) !== undefined);
    const next = peek();
    if (!next) return undefined;
    const group = { key: next.key };
    current = group;
    return new PyTuple([group.key, new StepIterator(grouperType, () => take(group))]);
  };
}

/**
 * Every tuple of one item from each pool, in order, without recursion. `allowed` gives the first
 * position at or after `from` that may follow the positions chosen so far.
 */
function* arrangements(
  pools: readonly Value[][],
  allowed: (from: number, chosen: number[]) => number,
): Generator<Value> {
  const chosen: number[] = [];
  for (let from: number | undefined = 0; from !== undefined; ) {
    const pool = pools[chosen.length];
    if (!pool) yield new PyTuple(chosen.map((position, at) => pools[at]?.[position] ?? null));
    const next: number = pool ? allowed(from, chosen) : 0;
    if (pool && next < pool.length) {
      chosen.push(next);
      from = 0;
    } else from = chosen.length > 0 ? (chosen.pop() ?? 0) + 1 : undefined;
  }
}

function copies<Item>(item: Item, count: Value, name = "r"): Item[] {
  if (toIndex(count) < 0) throw valueError(`${name} must be non-negative`);
  reserveItems(toIndex(count));
  return new Array<Item>(toIndex(count)).fill(item);
}

function sliceBound(bound: Optional, fallback: number, least = 0): number {
  const number = isAbsent(bound) ? fallback : Number(findInt(bound) ?? -1);
  if (number >= least) return number;
  throw valueError("Indices for islice() must be None or an integer: 0 <= x <= sys.maxsize.");
}

const passes = (test: Value, item: Value) => isTruthy(test === null ? item : call(test, [item]));

const chain = tool("chain(*iterables)", concatenated);
defineClassMethods(chain, {
  "from_iterable(iterable, /)": (_, iterables) =>
    iteratorOver(chain, concatenated(iterate(iterables))),
});

const teeType = iteratorType("itertools._tee");

const tee = nativeFunction("tee(iterable, n?, /)", (iterable, count = 2) => {
  type Link = { item?: Value; rest?: Link };
  const source = iterate(iterable);
  const reader = (first: Link) => {
    let link = first;
    return new StepIterator(teeType, () => {
      if (link.item === undefined) link.item = source.next();
      const { item } = link;
      link.rest ??= {};
      if (item !== undefined) link = link.rest;
      return item;
    });
  };
  return new PyTuple(copies<Link>({}, count, "n").map(reader));
});

export const itertools: Members = {
  tee,
  ...byName(
    chain,
    tool("count(start?, step?)", (start = 0, step = 1) => {
      let last: Optional;
      return () => {
        last = last === undefined ? start : binary("+", last, step);
        return last;
      };
    }),
    tool("repeat(object, times?)", (item, times) => {
      let left = times === undefined ? Infinity : toIndex(times);
      return () => (left-- > 0 ? item : undefined);
    }),
    tool("cycle(iterable, /)", (iterable) => cycled(iterate(iterable))),
    tool("pairwise(iterable, /)", (iterable) => paired(iterate(iterable))),
    tool("groupby(iterable, key?)", (iterable, key = null) => grouped(iterate(iterable), key)),
    tool("accumulate(iterable, func?, *, initial?)", (iterable, combine = null, initial) =>
      accumulated(iterate(iterable), combine, initial),
    ),
    tool("islice(iterable, start, stop?, step?, /)", (iterable, first, second, step) => {
      const [start, stop] = second === undefined ? [0, first] : [first, second];
      return sliced(
        iterate(iterable),
        sliceBound(start, 0),
        sliceBound(stop, Infinity),
        sliceBound(step, 1, 1),
      );
    }),
    tool("starmap(function, iterable, /)", (apply, iterable) => {
      const source = iterate(iterable);
      return () => {
        const args = source.next();
        return args === undefined ? undefined : call(apply, toArray(args));
      };
    }),
    tool("filterfalse(function, iterable, /)", (test, iterable) =>
      filtered(iterate(iterable), (item) => !passes(test, item)),
    ),
    tool("takewhile(predicate, iterable, /)", (test, iterable) =>
      filtered(iterate(iterable), (item) => passes(test, item) || undefined),
    ),
    tool("dropwhile(predicate, iterable, /)", (test, iterable) => {
      let started = false;
      return filtered(iterate(iterable), (item) => {
        started ||= !passes(test, item);
        return started;
      });
    }),
    tool("compress(data, selectors)", (data, selectors) => {
      const marks = iterate(selectors);
      return filtered(iterate(data), () => {
        const mark = marks.next();
        return mark === undefined ? undefined : isTruthy(mark);
      });
    }),
    tool("zip_longest(*iterables, fillvalue?)", (iterables, fill = null) => {
      const sources = iterables.map(iterate);
      return () => {
        const items = sources.map((source) => source.next());
        if (items.every((item) => item === undefined)) return undefined;
        return new PyTuple(items.map((item) => (item === undefined ? fill : item)));
      };
    }),
    tool("product(*iterables, repeat?)", (iterables, repeat = 1) => {
      const pools = copies(iterables.map(toArray), repeat, "repeat argument").flat();
      return pools.some((pool) => pool.length === 0) ? [] : arrangements(pools, (from) => from);
    }),
    tool("permutations(iterable, r?)", (iterable, size) => {
      const pool = toArray(iterable);
      const pools = copies(pool, size ?? pool.length);
      const unused = (from: number, chosen: number[]): number =>
        chosen.includes(from) ? unused(from + 1, chosen) : from;
      return pools.length > pool.length ? [] : arrangements(pools, unused);
    }),
    tool("combinations(iterable, r)", (iterable, size) => {
      const pool = toArray(iterable);
      const pools = copies(pool, size);
      return arrangements(pools, (from, chosen) => {
        const next = Math.max(from, (chosen.at(-1) ?? -1) + 1);
        return pool.length - next < pools.length - chosen.length ? Infinity : next;
      });
    }),
    tool("combinations_with_replacement(iterable, r)", (iterable, size) =>
      arrangements(copies(toArray(iterable), size), (from, chosen) =>
        Math.max(from, chosen.at(-1) ?? 0),
      ),
    ),
  ),
};
