import { equals } from "./compare.ts";
import { hashBitsOf } from "./hash.ts";
import { nativeType, PyFloat, PyObject, type PyType, unbox, type Value } from "./values.ts";

export const dictType = nativeType<PyDict>("dict");

/** Whether JavaScript's `Map` and Python agree on which other such keys equal this one. */
function isPlain(key: Value): boolean {
  return typeof key === "object" ? key === null : typeof key !== "boolean";
}

/** The `str` or `int` that a key such as `True` or `1.0` stands for. */
function plainTwin(key: Value): Value {
  if (typeof key === "boolean") return Number(key);
  if (!(key instanceof PyFloat)) return unbox(key);
  if (!Number.isInteger(key.value)) return key;
  return Number.isSafeInteger(key.value) ? key.value : BigInt(key.value);
}

export class PyDict extends PyObject {
  /** In insertion order. Read it freely; write only through the methods. */
  declare readonly entries: Map<Value, Value>;
  /** The keys that are not plain, by hash. */
  declare private buckets: Map<number, Value[]> | undefined;
  /** The keys in order, once `lastKey` has needed them: a `Map` cannot be read from its end. */
  declare private order: Value[] | undefined;

  /** `entries` may hold only `str` keys at first. */
  constructor(type: PyType = dictType, entries = new Map<Value, Value>()) {
    super(type);
    this.entries = entries;
    this.order = undefined;
    this.buckets = undefined;
  }

  static from(entries: Iterable<readonly [Value, Value]>, type: PyType = dictType): PyDict {
    const dict = new PyDict(type);
    for (const [key, value] of entries) dict.set(key, value);
    return dict;
  }

  get size(): number {
    return this.entries.size;
  }

  get(key: Value): Value | undefined {
    if (this.buckets === undefined && isPlain(key)) return this.entries.get(key);
    const stored = this.storedKey(key, hashBitsOf(key).low);
    return stored === undefined ? undefined : this.entries.get(stored);
  }

  has(key: Value): boolean {
    return this.get(key) !== undefined;
  }

  set(key: Value, value: Value): void {
    if (this.buckets === undefined && this.order === undefined && isPlain(key)) {
      this.entries.set(key, value);
      return;
    }
    const hash = hashBitsOf(key).low;
    const stored = this.storedKey(key, hash);
    this.entries.set(stored === undefined ? key : stored, value);
    if (stored === undefined) this.order?.push(key);
    if (stored !== undefined || isPlain(key)) return;
    this.buckets ??= new Map();
    const bucket = this.buckets.get(hash);
    if (bucket === undefined) this.buckets.set(hash, [key]);
    else bucket.push(key);
  }

  /** Removes a key and gives its value, or `undefined` if it was absent. */
  delete(key: Value): Value | undefined {
    const hash = hashBitsOf(key).low;
    const stored = this.storedKey(key, hash);
    if (stored === undefined) return undefined;
    const value = this.entries.get(stored);
    this.entries.delete(stored);
    if (this.order?.pop() !== stored) this.order = undefined;
    const others = this.buckets?.get(hash)?.filter((other) => other !== stored);
    if (others?.length) this.buckets?.set(hash, others);
    else this.buckets?.delete(hash);
    return value;
  }

  clear(): void {
    this.entries.clear();
    this.buckets = undefined;
    this.order = undefined;
  }

  lastKey(): Value | undefined {
    if (this.order?.length !== this.size) this.order = [...this.entries.keys()];
    return this.order.at(-1);
  }

  /** The key in `entries` that equals this one. */
  private storedKey(key: Value, hash: number): Value | undefined {
    const twin = plainTwin(key);
    if (isPlain(twin) && this.entries.has(twin)) return twin;
    return this.buckets?.get(hash)?.find((stored) => equals(stored, key));
  }
}

/** A dict from the host, whose keys also read as attributes. */
export class PyRecord extends PyDict {}
