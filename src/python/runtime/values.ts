import { endianness } from "node:os";
import type { NativeFunction } from "./callables.ts";

/** A `number` is always a safe integer and never -0; a `bigint` is always beyond that range. */
export type Int = number | bigint;

/** `None`, `bool`, `str` and `int` are JavaScript primitives. `undefined` is never a value. */
export type Value = null | boolean | string | Int | PyObject;

export type Keywords = ReadonlyMap<string, Value>;

// Fields are declared and then assigned, because V8 is slow to define the fields of a base class.
export class PyObject {
  declare type: PyType;
  /** The instance's own attributes, made on first use if its type allows them. */
  declare attributes: Map<string, Value> | undefined;

  constructor(type: PyType) {
    this.type = type;
    this.attributes = undefined;
  }
}

/** `Self` is what the type's native methods receive. */
export class PyType<Self = unknown> extends PyObject {
  declare readonly self?: Self;
  name: string;
  readonly bases: readonly PyType[];
  readonly members = new Map<string, Value>();
  mro: readonly PyType[];
  module = "builtins";
  qualifiedName: string;
  /** Only classes made during a run may change, so no run can leave a trace for the next. */
  isMutable = false;
  instancesHaveAttributes: boolean;
  /** The attributes that `__slots__` allows, where others are not allowed. */
  slots: readonly string[];
  /** A native type's `__new__` for exactly this type, without the checks that subclasses need. */
  allocator: NativeFunction | undefined;

  constructor(name: string, bases: readonly PyType[], metatype: PyType) {
    super(metatype);
    this.name = name;
    this.qualifiedName = name;
    this.bases = bases;
    const ancestors = bases.flatMap((base) => base.mro);
    this.mro = [this, ...ancestors.filter((type, at) => ancestors.lastIndexOf(type) === at)];
    this.slots = bases.flatMap((base) => base.slots);
    this.instancesHaveAttributes = bases.some((base) => base.instancesHaveAttributes);
  }

  lookup(name: string): Value | undefined {
    const mro = this.mro;
    for (let at = 0; at < mro.length; at++) {
      const member = (mro[at] as PyType).members.get(name);
      if (member !== undefined) return member;
    }
    return undefined;
  }

  isSubtypeOf(other: PyType): boolean {
    return this === other || this.mro.includes(other);
  }
}

// `object` and `type` refer to each other, so their metatype is set afterwards.
export const objectType = new PyType<Value>("object", [], undefined as never);
export const typeType = new PyType<PyType>("type", [objectType], undefined as never);
objectType.type = typeType;
typeType.type = typeType;

/** Declares a native type. A dotted name, such as `collections.deque`, also gives its module. */
export function nativeType<Self>(dottedName: string, ...bases: PyType[]): PyType<Self> {
  const dot = dottedName.lastIndexOf(".");
  const parents = bases.length > 0 ? bases : [objectType];
  const type = new PyType<Self>(dottedName.slice(dot + 1), parents, parents[0]?.type ?? typeType);
  if (dot > 0) type.module = dottedName.slice(0, dot);
  return type;
}

export const noneType = nativeType<null>("NoneType");
export const intType = nativeType<Int | boolean>("int");
export const boolType = nativeType<boolean>("bool", intType);
export const floatType = nativeType<PyFloat>("float");
export const strType = nativeType<string>("str");
export const bytesType = nativeType<PyBytes>("bytes");
export const bytearrayType = nativeType<PyBytes>("bytearray");
export const listType = nativeType<PyList>("list");
export const tupleType = nativeType<PyTuple>("tuple");
export const sliceType = nativeType<PySlice>("slice");

export const NotImplemented = new PyObject(nativeType("NotImplementedType"));
export const Ellipsis = new PyObject(nativeType("ellipsis"));

export class PyFloat extends PyObject {
  declare readonly value: number;

  constructor(value: number, type: PyType = floatType) {
    super(type);
    this.value = value;
  }
}

export class PyList extends PyObject {
  declare items: Value[];

  constructor(items: Value[], type: PyType = listType) {
    super(type);
    this.items = items;
  }
}

export class PyTuple extends PyObject {
  declare readonly items: readonly Value[];

  constructor(items: readonly Value[], type: PyType = tupleType) {
    super(type);
    this.items = items;
  }
}

/** `bytes` or `bytearray`, as its type says. */
export class PyBytes extends PyObject {
  /** One character, from 0 to 255, for each byte. */
  declare data: string;

  constructor(data: string, type: PyType = bytesType) {
    super(type);
    this.data = data;
  }
}

/** An instance of a subclass of `str` or `int`. Their native methods receive the bare value. */
export class PyBoxed extends PyObject {
  declare readonly value: string | Int;

  constructor(value: string | Int, type: PyType) {
    super(type);
    this.value = value;
  }
}

export class PySlice extends PyObject {
  declare readonly start: Value;
  declare readonly stop: Value;
  declare readonly step: Value;

  constructor(start: Value, stop: Value, step: Value) {
    super(sliceType);
    this.start = start;
    this.stop = stop;
    this.step = step;
  }
}

export function typeOf(value: Value): PyType {
  if (typeof value === "object") return value === null ? noneType : value.type;
  if (typeof value === "string") return strType;
  return typeof value === "boolean" ? boolType : intType;
}

/** CPython's messages give the types that it writes in C with their module. */
const NAMED_WITH_MODULE =
  /^(?:datetime|decimal|re|itertools|collections\.(?:deque|defaultdict|OrderedDict))\b/;

/** The name of a value's type, as error messages give it. */
export function typeName(value: Value): string {
  const { module, name } = typeOf(value);
  return NAMED_WITH_MODULE.test(`${module}.${name}`) ? `${module}.${name}` : name;
}

export function isInstance<Self>(value: Value, type: PyType<Self>): boolean {
  return typeOf(value).isSubtypeOf(type);
}

export function unbox(value: Value): Value {
  return value instanceof PyBoxed ? value.value : value;
}

// V8 converts between the two kinds of integer several times faster through memory.
const whole = new BigInt64Array(1);
const halves = new Int32Array(whole.buffer);
const [LOW, HIGH] = endianness() === "LE" ? [0, 1] : [1, 0];
const UNSAFE_ABOVE = 2n ** 53n;
const UNSAFE_BELOW = -UNSAFE_ABOVE;

/** Every `bigint` passes through here before it becomes a value. */
export function normalizeInt(value: bigint): Int {
  if (value >= UNSAFE_ABOVE || value <= UNSAFE_BELOW) return value;
  whole[0] = value;
  const high = halves[HIGH] as number;
  const low = halves[LOW] as number;
  return high === low >> 31 ? low : high * 2 ** 32 + (low >>> 0);
}

export function widenInt(value: Int): bigint {
  if (typeof value === "bigint") return value;
  halves[HIGH] = Math.floor(value / 2 ** 32);
  halves[LOW] = value;
  return whole[0] as bigint;
}

/** The integer in an `int`, a `bool` or an instance of a subclass. */
export function intValue(value: Value): Int | undefined {
  if (typeof value === "number" || typeof value === "bigint") return value;
  if (typeof value === "boolean") return value ? 1 : 0;
  return value instanceof PyBoxed && typeof value.value !== "string" ? value.value : undefined;
}

/** The text in a `str` or an instance of a subclass. */
export function strValue(value: Value): string | undefined {
  const bare = unbox(value);
  return typeof bare === "string" ? bare : undefined;
}
