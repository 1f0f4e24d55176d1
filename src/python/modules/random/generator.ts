import { createHash, randomInt } from "node:crypto";
import {
  binary,
  defineConstructor,
  defineMethods,
  getItem,
  hashFloat,
  indexError,
  intValue,
  lengthOf,
  nativeType,
  normalizeInt,
  PyBytes,
  PyDict,
  PyFloat,
  PyList,
  PyObject,
  PySet,
  refuseMembers,
  reserveBytes,
  reserveItems,
  setItem,
  toArray,
  toFloat,
  toIndex,
  toInt,
  typeError,
  type Value,
  valueError,
} from "../../runtime/index.ts";
import { encode, toBuffer } from "../../text/codecs.ts";
import { hexDigits } from "../../text/quoting.ts";
import { abs, bitLength } from "../../types/ratio.ts";
import { float, isAbsent, type Optional } from "../declare.ts";
import { MersenneTwister } from "./twister.ts";

export const randomType = nativeType<RandomSource>("random.Random");
export const systemRandomType = nativeType<RandomSource>("random.SystemRandom", randomType);

/** Until it is seeded, it draws on the operating system's secure source. */
export class RandomSource extends PyObject {
  twister: MersenneTwister | undefined;

  word(): number {
    return this.twister?.next() ?? randomInt(2 ** 32);
  }

  fraction(): number {
    return ((this.word() >>> 5) * 2 ** 26 + (this.word() >>> 6)) / 2 ** 53;
  }

  bits(count: number): bigint {
    reserveBytes(count);
    const words: string[] = [];
    for (let left = count; left > 0; left -= 32)
      words.push(hexDigits(this.word() >>> Math.max(32 - left, 0), 8));
    return BigInt(`0x0${words.reverse().join("")}`);
  }

  below(limit: bigint): bigint {
    for (;;) {
      const drawn = this.bits(bitLength(limit));
      if (drawn < limit) return drawn;
    }
  }

  index(length: number): number {
    return Number(this.below(BigInt(length)));
  }
}

function seedNumber(seed: Value): bigint {
  if (seed instanceof PyFloat) return BigInt.asUintN(64, BigInt(hashFloat(seed.value)));
  if (typeof seed === "string" || seed instanceof PyBytes) {
    const data = toBuffer(typeof seed === "string" ? encode(seed) : seed.data);
    return BigInt(`0x${data.toString("hex")}${createHash("sha512").update(data).digest("hex")}`);
  }
  const int = intValue(seed);
  if (int === undefined)
    throw typeError(
      "The only supported seed types are: None, int, float, str, bytes, and bytearray.",
    );
  return abs(BigInt(int));
}

function seed(self: RandomSource, value: Optional): void {
  self.twister = undefined;
  if (isAbsent(value) || self.type.isSubtypeOf(systemRandomType)) return;
  const hex = seedNumber(value).toString(16);
  const words = hex.padStart(Math.ceil(hex.length / 8) * 8, "0").match(/.{8}/g) ?? [];
  self.twister = new MersenneTwister(words.reverse().map((word) => Number.parseInt(word, 16)));
}

/** `randrange` still takes a whole float, such as `1e6`. */
function big(value: Value): bigint {
  if (!(value instanceof PyFloat)) return BigInt(toInt(value));
  if (!Number.isInteger(value.value)) throw valueError("non-integer arg for randrange()");
  return BigInt(value.value);
}

function randomInRange(
  self: RandomSource,
  first: Value,
  second: Optional,
  stepValue: Value = 1,
): Value {
  const [start, stop, step] = isAbsent(second)
    ? [0n, big(first), 1n]
    : [big(first), big(second), big(stepValue)];
  if (step === 0n) throw valueError("zero step for randrange()");
  const count = (stop - start + step - (step > 0n ? 1n : -1n)) / step;
  if (count > 0n) return normalizeInt(start + step * self.below(count));
  const bounds = isAbsent(second) || step !== 1n ? "" : ` (${start}, ${stop}, ${stop - start})`;
  throw valueError(`empty range for randrange()${bounds}`);
}

/** CPython draws from a shrinking pool when that is small, and else redraws repeats. */
function samplePositions(self: RandomSource, length: number, count: number): number[] {
  if (count < 0 || count > length) throw valueError("Sample larger than population or is negative");
  reserveItems(count);
  if (length > 21 + (count > 5 ? 4 ** Math.ceil(Math.log2(count * 3) / 2) : 0)) {
    const drawn = new Set<number>();
    while (drawn.size < count) drawn.add(self.index(length));
    return [...drawn];
  }
  const pool = Array.from({ length }, (_, at) => at);
  return Array.from({ length: count }, () => {
    const at = self.index(pool.length);
    const drawn = pool[at] ?? 0;
    pool[at] = pool.at(-1) ?? 0;
    pool.pop();
    return drawn;
  });
}

function weightedPicker(
  self: RandomSource,
  length: number,
  weights: Optional,
  cumulative: Optional,
): () => number {
  if (isAbsent(weights) && isAbsent(cumulative)) return () => Math.floor(self.fraction() * length);
  const totals = toArray(weights ?? cumulative ?? null).map(toFloat);
  if (!isAbsent(weights))
    for (const at of totals.keys()) totals[at] = (totals[at - 1] ?? 0) + (totals[at] ?? 0);
  if (totals.length !== length)
    throw valueError("The number of weights does not match the population");
  const total = totals.at(-1) ?? 0;
  if (total <= 0) throw valueError("Total of weights must be greater than zero");
  return () => {
    const point = self.fraction() * total;
    return totals.findIndex((reached) => reached > point);
  };
}

defineConstructor(randomType, "Random(*args, **kwargs)", (cls) => new RandomSource(cls));
defineMethods(randomType, {
  "__init__(x?)": seed,
  "seed(a?, version!)": seed,
  "random()": (self) => float(self.fraction()),
  "uniform(a, b)": (self, a, b) => float(toFloat(a) + toFloat(binary("-", b, a)) * self.fraction()),
  "getrandbits(k, /)": (self, count) => {
    if (toIndex(count) < 0) throw valueError("number of bits must be non-negative");
    return normalizeInt(self.bits(toIndex(count)));
  },
  "randrange(start, stop?, step?)": randomInRange,
  "randint(a, b)": (self, low, high) => randomInRange(self, low, binary("+", high, 1)),
  "choice(seq)": (self, items) => {
    if (lengthOf(items) === 0) throw indexError("Cannot choose from an empty sequence");
    return getItem(items, self.index(lengthOf(items)));
  },
  "choices(population, weights?, *, cum_weights?, k?)": (
    self,
    items,
    weights,
    cumulative,
    count = 1,
  ) => {
    const pick = weightedPicker(self, lengthOf(items), weights, cumulative);
    reserveItems(toIndex(count));
    return new PyList(Array.from({ length: toIndex(count) }, () => getItem(items, pick())));
  },
  "sample(population, k, *, counts!)": (self, items, count) => {
    if (items instanceof PySet || items instanceof PyDict)
      throw typeError("Population must be a sequence.  For dicts or sets, use sorted(d).");
    return new PyList(
      samplePositions(self, lengthOf(items), toIndex(count)).map((at) => getItem(items, at)),
    );
  },
  "shuffle(x)": (self, items) => {
    for (let at = lengthOf(items) - 1; at > 0; at--) {
      const other = self.index(at + 1);
      const moved = getItem(items, at);
      setItem(items, at, getItem(items, other));
      setItem(items, other, moved);
    }
  },
});

/** The methods that the module also offers as functions. */
export const METHOD_NAMES = [...randomType.members.keys()].filter((name) => !name.startsWith("_"));

refuseMembers(
  randomType,
  `gauss normalvariate expovariate betavariate gammavariate lognormvariate paretovariate
vonmisesvariate weibullvariate triangular randbytes getstate setstate __copy__ __deepcopy__`,
);
