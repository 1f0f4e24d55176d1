import {
  call,
  equals,
  indexError,
  isTruthy,
  iterate,
  iteratorOver,
  iteratorType,
  lessThan,
  nativeFunctions,
  PyList,
  runtimeError,
  sortValues,
  toArray,
  toIndex,
  typeError,
  typeName,
  type Value,
} from "../runtime/index.ts";
import type { Members } from "./declare.ts";

type Before<Item> = (a: Item, b: Item) => boolean;

const mergeType = iteratorType("generator");

function itemsOf(heap: Value): Value[] {
  if (heap instanceof PyList) return heap.items;
  throw typeError(`heap argument must be a list, not ${typeName(heap)}`);
}

/** Swaps an item with its parent. A comparison may have shrunk the list meanwhile. */
function swapUp<Item>(heap: Item[], at: number): number {
  const parent = (at - 1) >> 1;
  if (at >= heap.length) throw runtimeError("list changed size during iteration");
  [heap[at], heap[parent]] = [heap[parent] as Item, heap[at] as Item];
  return parent;
}

function rise<Item>(heap: Item[], from: number, top: number, before: Before<Item>): void {
  let at = from;
  while (at > top && before(heap[at] as Item, heap[(at - 1) >> 1] as Item)) at = swapUp(heap, at);
}

/** Sinks to a leaf and then rises, which fixes where equal items land: programs can see the list. */
function sink<Item>(heap: Item[], top: number, before: Before<Item>): void {
  let at = top;
  for (let child = 2 * at + 1; child < heap.length; child = 2 * at + 1) {
    at =
      child + 1 < heap.length && !before(heap[child] as Item, heap[child + 1] as Item)
        ? child + 1
        : child;
    swapUp(heap, at);
  }
  rise(heap, at, top, before);
}

function replaceTop<Item>(heap: Item[], item: Item, before: Before<Item>): Item {
  const [top] = heap;
  if (top === undefined) throw indexError("index out of range");
  heap[0] = item;
  sink(heap, 0, before);
  return top;
}

function push<Item>(heap: Item[], item: Item, before: Before<Item>): void {
  rise(heap, heap.push(item) - 1, 0, before);
}

function pop<Item>(heap: Item[], before: Before<Item>): Item {
  const last = heap.pop();
  if (last === undefined) throw indexError("index out of range");
  return heap.length === 0 ? last : replaceTop(heap, last, before);
}

function* merge(iterables: Value[], keyOf: Value, reverse: boolean): Generator<Value> {
  type Head = { key: Value; item: Value; source: number };
  const sources = iterables.map(iterate);
  const heap: Head[] = [];
  const before: Before<Head> = (a, b) => {
    if (equals(a.key, b.key)) return a.source < b.source;
    return reverse ? lessThan(b.key, a.key) : lessThan(a.key, b.key);
  };
  const advance = (source: number) => {
    const item = sources[source]?.next();
    if (item !== undefined)
      push(heap, { key: keyOf === null ? item : call(keyOf, [item]), item, source }, before);
  };
  for (const source of sources.keys()) advance(source);
  while (heap.length > 0) {
    const { item, source } = pop(heap, before);
    yield item;
    advance(source);
  }
}

const extremes =
  (largest: boolean) =>
  (count: Value, iterable: Value, key: Value = null) =>
    new PyList(sortValues(toArray(iterable), key, largest).slice(0, Math.max(toIndex(count), 0)));

export const heapq: Members = nativeFunctions({
  "heappush(heap, item, /)": (heap, item) => push(itemsOf(heap), item, lessThan),
  "heappop(heap, /)": (heap) => pop(itemsOf(heap), lessThan),
  "heapreplace(heap, item, /)": (heap, item) => replaceTop(itemsOf(heap), item, lessThan),
  "heappushpop(heap, item, /)": (heap, item) => {
    const [top] = itemsOf(heap);
    return top !== undefined && lessThan(top, item)
      ? replaceTop(itemsOf(heap), item, lessThan)
      : item;
  },
  "heapify(heap, /)": (heap) => {
    const items = itemsOf(heap);
    for (let at = (items.length >> 1) - 1; at >= 0; at--) sink(items, at, lessThan);
  },
  "nlargest(n, iterable, key?)": extremes(true),
  "nsmallest(n, iterable, key?)": extremes(false),
  "merge(*iterables, key?, reverse?)": (iterables, key = null, reverse = false) =>
    iteratorOver(mergeType, merge(iterables, key, isTruthy(reverse))),
});
