/** Numbers, and tuples of them, hash exactly as in CPython, because that decides a set's order. */
import { callMember } from "./calls.ts";
import { typeError } from "./errors.ts";
import { perRun, state } from "./run-state.ts";
import {
  type Int,
  intValue,
  normalizeInt,
  type PyObject,
  type PyTuple,
  tupleType,
  typeName,
  typeOf,
  type Value,
} from "./values.ts";

const MODULUS = 2n ** 61n - 1n;

export function hashOf(value: Value): Int {
  if (typeof value === "number") return value === -1 ? -2 : value;
  if (typeof value === "string") return hashText(value);
  if (typeof value === "bigint") return signedHash(value % MODULUS);
  if (typeof value === "boolean") return value ? 1 : 0;
  if (value === null) return 0xfca86420;
  if (value.type === tupleType) return hashItems((value as PyTuple).items);
  const method = value.type.lookup("__hash__") ?? null;
  if (method === null) throw typeError(`unhashable type: '${typeName(value)}'`);
  const hash = intValue(callMember(method, value, []));
  if (hash === undefined) throw typeError("__hash__ method should return an integer");
  return typeof hash === "bigint" && hash === BigInt.asIntN(64, hash) ? hash : hashOf(hash);
}

/** Reads 64 bits as a hash, which is signed and never -1. */
export function signedHash(bits: bigint): Int {
  const hash = normalizeInt(BigInt.asIntN(64, bits));
  return hash === -1 ? -2 : hash;
}

function hashText(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x1000193);
  state.lastHashedText = text;
  state.lastTextHash = text === "" ? 0 : hash >>> 2;
  return state.lastTextHash;
}

/**
 * The text that an object just hashed may equal. A class that stands for a `str` gets its hash by
 * hashing that text, which is how the text is known.
 */
export function textHashedAs({ low, high }: HashBits): string | undefined {
  if (high !== 0) return undefined;
  if (low === 0) return "";
  return low === state.lastTextHash ? state.lastHashedText : undefined;
}

export function hashFloat(float: number): Int {
  if (!Number.isFinite(float)) return Math.sign(float) * 314159 || 0;
  let scaled = float;
  let halvings = 0;
  for (; !Number.isInteger(scaled); halvings++) scaled *= 2;
  return signedHash((BigInt(scaled) << BigInt(61 - (halvings % 61))) % MODULUS);
}

/** A hash's 64 bits as two halves, which spares dicts and sets any `bigint` arithmetic. */
export class HashBits {
  declare low: number;
  declare high: number;

  constructor(low: number, high: number) {
    this.low = low | 0;
    this.high = high | 0;
  }

  copy({ low, high }: HashBits): void {
    this.low = low;
    this.high = high;
  }

  add(low: number, high: number): void {
    const carry = (this.low >>> 0) + (low >>> 0) > 0xffffffff ? 1 : 0;
    this.low = (this.low + low) | 0;
    this.high = (this.high + high + carry) | 0;
  }

  multiply(low: number, high: number): void {
    const own = this.low >>> 0;
    const bottom = own & 0xffff;
    const top = own >>> 16;
    const first = Math.imul(top, low & 0xffff) + (Math.imul(bottom, low & 0xffff) >>> 16);
    const second = Math.imul(bottom, low >>> 16) + (first & 0xffff);
    const carry = Math.imul(top, low >>> 16) + (first >>> 16) + (second >>> 16);
    this.high = (carry + Math.imul(own, high) + Math.imul(this.high, low)) | 0;
    this.low = Math.imul(own, low);
  }

  rotateLeft31(): void {
    const { low, high } = this;
    this.low = (low << 31) | (high >>> 1);
    this.high = (high << 31) | (low >>> 1);
  }
}

export function hashBitsOf(value: Value): HashBits {
  if (typeOf(value) === tupleType) return mixItems((value as PyTuple).items);
  const hash = hashOf(value);
  if (typeof hash === "number") return new HashBits(hash, Math.floor(hash / 2 ** 32));
  return new HashBits(Number(BigInt.asIntN(32, hash)), Number(hash >> 32n));
}

/** The variant of xxHash that CPython uses for tuples. */
function mixItems(items: readonly Value[]): HashBits {
  const sum = new HashBits(0x165667c5, 0x27d4eb2f);
  for (let at = 0; at < items.length; at++) {
    const item = items[at] as Value;
    // V8 allocates nothing for a lane that is made here, and never leaves.
    const lane = new HashBits(0, 0);
    if (typeof item === "number" && item === (item & 0x7fffffff)) lane.low = item;
    else lane.copy(hashBitsOf(item));
    lane.multiply(0x27d4eb4f, 0xc2b2ae3d);
    sum.add(lane.low, lane.high);
    sum.rotateLeft31();
    sum.multiply(0x85ebca87, 0x9e3779b1);
  }
  sum.add(items.length ^ 0x165667c5 ^ 3527539, 0x27d4eb2f);
  return sum;
}

export function hashItems(items: readonly Value[]): Int {
  const { low, high } = mixItems(items);
  return signedHash((BigInt(high) << 32n) | BigInt(low >>> 0));
}

const identities = perRun(() => ({ known: new WeakMap<PyObject, number>(), count: 0 }));

/** What `id` gives. */
export function identityOf(object: PyObject): number {
  const issued = identities();
  if (!issued.known.has(object)) issued.known.set(object, 0x7f0000000000 + 16 * ++issued.count);
  return issued.known.get(object) as number;
}
