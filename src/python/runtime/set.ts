import { equals } from "./compare.ts";
import { HashBits, hashBitsOf, textHashedAs } from "./hash.ts";
import { nativeType, PyObject, type PyType, type Value } from "./values.ts";

export const setType = nativeType<PySet>("set");
export const frozensetType = nativeType<PySet>("frozenset");

const SMALLEST_TABLE = 8;
const LINEAR_PROBES = 9;
/** Marks a slot whose member was removed. */
const VACATED = new PyObject(setType);

function hashAt(hashes: readonly number[], at: number): HashBits {
  return new HashBits(hashes[2 * at] as number, hashes[2 * at + 1] as number);
}

/**
 * `set` or `frozenset`, as its type says. Programs show a set's order, and for numbers CPython's
 * is fixed, so members sit in a table that is probed and grown as CPython's is. The order of
 * strings is random there, so they take the faster way of a `Set`.
 */
export class PySet extends PyObject {
  private texts = new Set<string>();
  private slots: (Value | undefined)[] = new Array(SMALLEST_TABLE);
  /** The two halves of each slot's hash, side by side. */
  private hashes: number[] = new Array(2 * SMALLEST_TABLE);
  private used = 0;
  /** Used and vacated slots. */
  private filled = 0;
  private popFrom = 0;

  constructor(type: PyType = setType) {
    super(type);
  }

  static from(members: Iterable<Value>, type: PyType = setType): PySet {
    const set = new PySet(type);
    for (const member of members) set.add(member);
    return set;
  }

  get size(): number {
    return this.used + this.texts.size;
  }

  has(member: Value): boolean {
    if (typeof member === "string" && this.used === 0) return this.texts.has(member);
    const hash = hashBitsOf(member);
    return this.textEqualTo(member, hash) !== undefined || this.probe(member, hash) >= 0;
  }

  add(member: Value): void {
    if (typeof member !== "string") {
      const hash = hashBitsOf(member);
      if (this.textEqualTo(member, hash) === undefined) this.insert(member, hash);
    } else if (this.used === 0 || !this.has(member)) {
      this.texts.add(member);
    }
  }

  delete(member: Value): boolean {
    if (typeof member === "string" && this.used === 0) return this.texts.delete(member);
    const hash = hashBitsOf(member);
    const text = this.textEqualTo(member, hash);
    if (text !== undefined) return this.texts.delete(text);
    const at = this.probe(member, hash);
    if (at >= 0) this.vacate(at);
    return at >= 0;
  }

  pop(): Value | undefined {
    if (this.used === 0) {
      const [first] = this.texts;
      if (first !== undefined) this.texts.delete(first);
      return first;
    }
    const mask = this.slots.length - 1;
    let at = this.popFrom & mask;
    while (!this.isLive(at)) at = (at + 1) & mask;
    const member = this.slots[at];
    this.vacate(at);
    this.popFrom = at + 1;
    return member;
  }

  clear(): void {
    this.texts.clear();
    this.empty(SMALLEST_TABLE);
  }

  /** Adds another set's members, sizing the table once beforehand. */
  merge(other: PySet): void {
    if (other === this) return;
    const wasEmpty = this.filled === 0 && this.texts.size === 0;
    for (const member of other.texts.values()) this.add(member);
    this.makeRoom(other.used);
    const isSameShape = this.slots.length === other.slots.length && other.filled === other.used;
    if (wasEmpty && isSameShape) {
      this.slots = other.slots.slice();
      this.hashes = other.hashes.slice();
      this.used = other.used;
      this.filled = other.used;
      return;
    }
    for (let at = 0; at < other.slots.length; at++) {
      if (!other.isLive(at)) continue;
      if (this.texts.size > 0) this.add(other.slots[at] as Value);
      else this.insert(other.slots[at] as Value, hashAt(other.hashes, at));
    }
  }

  /** Takes over the table of a set that is then thrown away. */
  replaceWith({ texts, slots, hashes, used, filled }: PySet): void {
    Object.assign(this, { texts, slots, hashes, used, filled });
  }

  makeRoom(count: number): void {
    if ((this.filled + count) * 5 >= (this.slots.length - 1) * 3) {
      this.resize((this.used + count) * 2);
    }
  }

  /** Rebuilds the table if many slots are vacated, as after a difference. */
  compact(): void {
    if (this.filled - this.used > (this.slots.length - 1) / 4) this.grow();
  }

  *[Symbol.iterator](): Generator<Value> {
    for (let at = 0; at < this.slots.length; at++) {
      if (this.isLive(at)) yield this.slots[at] as Value;
    }
    yield* this.texts.values();
  }

  private textEqualTo(member: Value, hash: HashBits): string | undefined {
    const text = this.texts.size > 0 ? textHashedAs(hash) : undefined;
    return text !== undefined && this.texts.has(text) && equals(text, member) ? text : undefined;
  }

  private isLive(at: number): boolean {
    return this.slots[at] !== undefined && this.slots[at] !== VACATED;
  }

  private vacate(at: number): void {
    this.slots[at] = VACATED;
    this.used--;
  }

  /** The member's slot, or the complement (`~`) of the slot that it would take. */
  private probe(member: Value, hash: HashBits, isNew = false): number {
    const { slots, hashes } = this;
    const mask = slots.length - 1;
    let { low, high } = hash;
    let vacated = -1;
    for (let start = low & mask; ; start = (start * 5 + 1 + low) & mask) {
      const last = start + LINEAR_PROBES <= mask ? start + LINEAR_PROBES : start;
      for (let at = start; at <= last; at++) {
        const slot = slots[at];
        if (slot === undefined) return ~(vacated < 0 ? at : vacated);
        if (slot === VACATED) vacated = at;
        else if (!isNew && hashes[2 * at] === hash.low && equals(slot, member)) return at;
      }
      low = (low >>> 5) | (high << 27);
      high >>>= 5;
    }
  }

  private insert(member: Value, hash: HashBits): void {
    const found = this.probe(member, hash);
    if (found >= 0) return;
    const wasEmpty = this.slots[~found] === undefined;
    this.place(~found, member, hash);
    if (wasEmpty && this.filled * 5 >= (this.slots.length - 1) * 3) this.grow();
  }

  private place(at: number, member: Value, hash: HashBits): void {
    if (this.slots[at] === undefined) this.filled++;
    this.used++;
    this.slots[at] = member;
    this.hashes[2 * at] = hash.low;
    this.hashes[2 * at + 1] = hash.high;
  }

  private grow(): void {
    this.resize(this.used * (this.used > 50000 ? 2 : 4));
  }

  private resize(atLeast: number): void {
    const { slots, hashes } = this;
    let size = SMALLEST_TABLE;
    while (size <= atLeast) size *= 2;
    this.empty(size);
    slots.forEach((member, at) => {
      if (member === undefined || member === VACATED) return;
      const hash = hashAt(hashes, at);
      this.place(~this.probe(member, hash, true), member, hash);
    });
  }

  private empty(size: number): void {
    this.slots = new Array(size);
    this.hashes = new Array(2 * size);
    this.used = 0;
    this.filled = 0;
  }
}
