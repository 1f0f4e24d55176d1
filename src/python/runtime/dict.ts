import { floatToInt } from "./coerce.ts";
import { equals } from "./compare.ts";
import { type HashBits, hashBitsOf, textHashedAs } from "./hash.ts";
import {
  nativeType,
  PyBoxed,
  PyFloat,
  PyObject,
  type PyType,
  tupleType,
  typeOf,
  type Value,
} from "./values.ts";

export const dictType = nativeType<PyDict>("dict");

/** Whether JavaScript's `Map` and Python agree on which other such keys equal this one. */
function isPlain(key: Value): boolean {
  return typeof key === "object" ? key === null : typeof key !== "boolean";
}

/** Each `str` or `int` that a key such as `True`, `1.0` or `Fraction(1)` could equal. */
function plainTwins(key: Value, hash: HashBits): (Value | undefined)[] {
  if (isPlain(key)) return [key];
  if (key instanceof PyFloat && Number.isInteger(key.value)) return [floatToInt(key.value)];
  if (key instanceof PyBoxed && typeof key.value !== "string") return [key.value];
  const whole = hash.high * 2 ** 32 + (hash.low >>> 0);
  // -1 hashes as -2 does.
  return [whole === -2 ? -1 : textHashedAs(hash), whole];
}

/** A key that is not plain, and the next one with the same hash. */
interface Link {
  readonly key: Value;
  next: Link | undefined;
}

export class PyDict extends PyObject {
  declare protected table: Map<Value, Value>;
  /** The keys that are not plain, by hash. */
  declare private buckets: Map<number, Link> | undefined;
  /** The keys in order, once `lastKey` has needed them: a `Map` cannot be read from its end. */
  declare private order: Value[] | undefined;

  /** `entries` may hold only `str` keys at first. */
  constructor(type: PyType = dictType, entries = new Map<Value, Value>()) {
    super(type);
    this.table = entries;
    this.order = undefined;
    this.buckets = undefined;
  }

  static from(entries: Iterable<readonly [Value, Value]>, type: PyType = dictType): PyDict {
    const dict = new PyDict(type);
    for (const [key, value] of entries) dict.set(key, value);
    return dict;
  }

  /** In insertion order. Read it freely; write only through the methods. */
  get entries(): Map<Value, Value> {
    return this.table;
  }

  get size(): number {
    return this.entries.size;
  }

  get(key: Value): Value | undefined {
    if (this.buckets === undefined && isPlain(key)) return this.entries.get(key);
    const stored = this.storedKey(key, hashBitsOf(key));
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
    const hash = hashBitsOf(key);
    const stored = this.storedKey(key, hash);
    this.entries.set(stored === undefined ? key : stored, value);
    if (stored === undefined) this.order?.push(key);
    if (stored !== undefined || isPlain(key)) return;
    this.buckets ??= new Map();
    this.buckets.set(hash.low, { key, next: this.buckets.get(hash.low) });
  }

  /** Removes a key and gives its value, or `undefined` if it was absent. */
  delete(key: Value): Value | undefined {
    const hash = hashBitsOf(key);
    const stored = this.storedKey(key, hash);
    if (stored === undefined) return undefined;
    const value = this.entries.get(stored);
    this.entries.delete(stored);
    if (this.order?.pop() !== stored) this.order = undefined;
    this.unlink(stored, hash.low);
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
  private storedKey(key: Value, hash: HashBits): Value | undefined {
    if (typeOf(key) !== tupleType) {
      for (const twin of plainTwins(key, hash)) {
        if (twin !== undefined && this.entries.has(twin) && equals(twin, key)) return twin;
      }
    }
    let link = this.buckets?.get(hash.low);
    while (link !== undefined && !equals(link.key, key)) link = link.next;
    return link?.key;
  }

  private unlink(key: Value, hash: number): void {
    const first = this.buckets?.get(hash);
    if (first?.key === key) {
      if (first.next === undefined) this.buckets?.delete(hash);
      else this.buckets?.set(hash, first.next);
    }
    for (let link = first; link !== undefined; link = link.next) {
      if (link.next?.key === key) link.next = link.next.next;
    }
  }
}

/** Stands in for a record's table until it has one, and is never written to. */
const NO_TABLE = new Map<Value, Value>();

/**
 * A dict from the host, whose keys also read as attributes. Most are only ever read by key, so one
 * keeps the fields that it was parsed into, and builds its `Map` when something else is asked of it.
 */
export class PyRecord extends PyDict {
  declare private fields: Readonly<Record<string, Value>>;

  constructor(fields: Readonly<Record<string, Value>> = {}) {
    super(dictType, NO_TABLE);
    this.fields = fields;
  }

  override get entries(): Map<Value, Value> {
    if (this.table === NO_TABLE) this.table = new Map(Object.entries(this.fields));
    return this.table;
  }

  override get(key: Value): Value | undefined {
    if (this.table !== NO_TABLE || typeof key !== "string") return super.get(key);
    // Own fields alone: what a JavaScript object inherits must stay out of reach.
    return Object.hasOwn(this.fields, key) ? this.fields[key] : undefined;
  }
}
