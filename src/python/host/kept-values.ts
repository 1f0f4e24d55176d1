/**
 * Data values as JSON that remembers their types. `None`, bools, strings and small ints stand for
 * themselves; anything else is an array of a tag and its parts. Objects are numbered in the order
 * that they are met, and `["same", n]` refers back to one, so sharing and cycles survive.
 */

import { loadModule, moduleMember, origins } from "../check/imports.ts";
import { modules } from "../modules/index.ts";
import { GlobalVariables } from "../operations/namespaces.ts";
import {
  bytearrayType,
  dataHooks,
  frozensetType,
  type Int,
  PyBytes,
  PyDict,
  PyFloat,
  PyList,
  type PyModule,
  PyObject,
  PyRecord,
  PySet,
  PyTuple,
  toArray,
  type Value,
} from "../runtime/index.ts";

import { PyComplex } from "../types/complex.ts";
import { displayName } from "../types/object.ts";
import { PyRange } from "../types/range.ts";

export type Encoded = null | boolean | number | string | Encoded[];

/** Thrown on meeting a function, an instance of the program's own class, or too much data. */
export class NotKept {}

/** A mutable container exists before its parts, which may therefore refer to it. */
interface Container<Self extends PyObject = PyObject> {
  empty(): Self;
  parts(self: Self): readonly Value[];
  fill(self: Self, parts: Value[]): void;
}

interface Leaf<Self extends PyObject = PyObject> {
  save(self: Self): readonly Value[] | undefined;
  restore(parts: Value[]): Value;
}

function mapping(empty: () => PyDict): Container<PyDict> {
  return {
    empty,
    parts: (dict) => [...dict.entries].flat(),
    fill: (dict, parts) => {
      for (let at = 0; at < parts.length; at += 2)
        dict.set(parts[at] as Value, parts[at + 1] as Value);
    },
  };
}

const containers = new Map<string, Container>([
  ["dict", mapping(() => new PyDict())],
  ["record", mapping(() => new PyRecord())],
  [
    "list",
    {
      empty: () => new PyList([]),
      parts: (list: PyList) => list.items,
      fill: (list: PyList, parts) => {
        list.items = parts;
      },
    },
  ],
]);

const floatText = (value: number) => (Object.is(value, -0) ? "-0" : String(value));

const leaves = new Map<string, Leaf>(
  Object.entries({
    float: {
      save: (self: PyFloat) => [floatText(self.value)],
      restore: ([text]) => new PyFloat(Number(text)),
    },
    complex: {
      save: (self: PyComplex) => [self.real, self.imag].map(floatText),
      restore: ([real, imag]) => new PyComplex(Number(real), Number(imag)),
    },
    tuple: { save: (self: PyTuple) => self.items, restore: (parts) => new PyTuple(parts) },
    set: { save: toArray, restore: (parts) => PySet.from(parts) },
    frozenset: { save: toArray, restore: (parts) => PySet.from(parts, frozensetType) },
    bytes: { save: (self: PyBytes) => [self.data], restore: ([data]) => new PyBytes(String(data)) },
    bytearray: {
      save: (self: PyBytes) => [self.data],
      restore: ([data]) => new PyBytes(String(data), bytearrayType),
    },
    module: {
      save: (self: PyModule) => [self.name],
      restore: ([name]) => loadModule(String(name)),
    },
    range: {
      save: ({ start, stop, step }: PyRange) => [start, stop, step],
      restore: (parts) => new PyRange(...(parts as [Int, Int, Int])),
    },
  } satisfies Record<string, Leaf>),
);

function tagOf(value: PyObject): string {
  if (value instanceof GlobalVariables) return "globals";
  return value instanceof PyRecord ? "record" : displayName(value.type);
}

/** A module's type is known only once the module has loaded. */
function moduleLeaf(tag: string): Leaf | undefined {
  modules.get(tag.replace(/\.[^.]*$/, ""))?.();
  for (const [type, hooks] of dataHooks) if (displayName(type) === tag) return hooks.keep;
  return undefined;
}

const DEEPEST = 200;

export class ValueEncoder {
  private readonly numbers = new Map<PyObject, number>();
  /** Immutable objects whose parts are still being encoded, so that nothing can refer to them. */
  private readonly unfinished = new Set<PyObject>();

  /** Characters left for the value being encoded, so that a huge one is given up early. */
  room = 0;

  get objectCount(): number {
    return this.numbers.size;
  }

  /** Numbers later objects as if those from `count` on had never been met. */
  forgetFrom(count: number): void {
    for (const [object, number] of this.numbers) if (number >= count) this.numbers.delete(object);
    this.unfinished.clear();
  }

  encode(value: Value, depth = 0): Encoded {
    this.room -= typeof value === "string" ? value.length + 2 : 2;
    if (this.room < 0) throw new NotKept();
    if (typeof value === "bigint") return ["int", value.toString(16)];
    if (!(value instanceof PyObject)) return value;
    const origin = origins().get(value);
    if (origin !== undefined) return ["import", ...origin];
    if (value.type.isMutable || this.unfinished.has(value) || depth > DEEPEST) throw new NotKept();
    const number = this.numbers.get(value);
    if (number !== undefined) return ["same", number];
    this.numbers.set(value, this.numbers.size);
    const tag = tagOf(value);
    const container = containers.get(tag);
    const parts =
      container?.parts(value) ?? (leaves.get(tag) ?? dataHooks.get(value.type)?.keep)?.save(value);
    if (parts === undefined) throw new NotKept();
    if (container === undefined) this.unfinished.add(value);
    const encoded = parts.map((part) => this.encode(part, depth + 1));
    this.unfinished.delete(value);
    return [tag, ...encoded];
  }
}

export class ValueDecoder {
  private readonly objects: Value[] = [];

  decode(encoded: Encoded): Value {
    if (!Array.isArray(encoded)) return encoded;
    const tag = String(encoded[0]);
    const parts = encoded.slice(1);
    if (tag === "same") return this.objects[Number(parts[0])] as Value;
    if (tag === "import") return moduleMember(loadModule(String(parts[0])), String(parts[1]));
    if (tag === "int") {
      const digits = String(parts[0]);
      return digits.startsWith("-") ? -BigInt(`0x${digits.slice(1)}`) : BigInt(`0x${digits}`);
    }
    const container = containers.get(tag);
    const object = container?.empty() ?? null;
    const number = this.objects.push(object) - 1;
    const values = parts.map((part) => this.decode(part));
    if (object !== null) container?.fill(object, values);
    else this.objects[number] = ((leaves.get(tag) ?? moduleLeaf(tag)) as Leaf).restore(values);
    return this.objects[number] as Value;
  }
}
