/** Numbers, and tuples of them, hash exactly as in CPython, because that decides a set's order. */
import { callSpecial } from "./calls.ts";
import { typeError } from "./errors.ts";
import { perRun } from "./run-state.ts";
import {
  type Int,
  intValue,
  normalizeInt,
  type PyObject,
  type PyTuple,
  tupleType,
  typeName,
  type Value,
} from "./values.ts";

const MODULUS = 2n ** 61n - 1n;
const PRIME_1 = 11400714785074694791n;
const PRIME_2 = 14029467366897019727n;
const PRIME_5 = 2870177450012600261n;

export function hashOf(value: Value): Int {
  if (typeof value === "number") return value === -1 ? -2 : value;
  if (typeof value === "string") return hashText(value);
  if (typeof value === "bigint") return signedHash(value % MODULUS);
  if (typeof value === "boolean") return value ? 1 : 0;
  if (value === null) return 0xfca86420;
  if (value.type === tupleType) return hashItems((value as PyTuple).items);
  const reported = callSpecial(value, "__hash__", []);
  if (reported === undefined) throw typeError(`unhashable type: '${typeName(value)}'`);
  const hash = intValue(reported);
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
  return text === "" ? 0 : hash >>> 2;
}

export function hashFloat(float: number): Int {
  if (!Number.isFinite(float)) return Math.sign(float) * 314159 || 0;
  let scaled = float;
  let halvings = 0;
  for (; !Number.isInteger(scaled); halvings++) scaled *= 2;
  return signedHash((BigInt(scaled) << BigInt(61 - (halvings % 61))) % MODULUS);
}

export function hashItems(items: readonly Value[]): Int {
  let sum = PRIME_5;
  for (const item of items) {
    sum = BigInt.asUintN(64, sum + BigInt(hashOf(item)) * PRIME_2);
    sum = BigInt.asUintN(64, ((sum << 31n) | (sum >> 33n)) * PRIME_1);
  }
  return signedHash(sum + (BigInt(items.length) ^ PRIME_5 ^ 3527539n));
}

const identities = perRun(() => ({ known: new WeakMap<PyObject, number>(), count: 0 }));

/** What `id` gives. */
export function identityOf(object: PyObject): number {
  const issued = identities();
  if (!issued.known.has(object)) issued.known.set(object, 0x7f0000000000 + 16 * ++issued.count);
  return issued.known.get(object) as number;
}
