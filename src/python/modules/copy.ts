import {
  BoundMethod,
  bytearrayType,
  callSpecial,
  identityOf,
  NativeMethod,
  nativeFunctions,
  nested,
  objectType,
  PyBytes,
  PyDict,
  PyException,
  PyFloat,
  PyList,
  PyObject,
  PyRecord,
  PySet,
  PyTuple,
  typeName,
  unsupported,
  type Value,
} from "../runtime/index.ts";
import { Deque } from "./collections/deque.ts";
import { DefaultDict } from "./collections/dicts.ts";
import type { Members } from "./declare.ts";

type Copier = (member: Value) => Value;

function emptyLike(source: PyDict): PyDict {
  if (source instanceof PyRecord) return new PyRecord();
  if (!(source instanceof DefaultDict)) return new PyDict(source.type);
  return Object.assign(new DefaultDict(source.type), { factory: source.factory });
}

/** A new, empty object like this one, and what fills it. The two steps let a copy refer to itself. */
function blankOf(source: PyObject, each: Copier): [PyObject, (() => void)?] | undefined {
  const { type } = source;
  if (source instanceof PyList) {
    const list = new PyList([], type);
    return [list, () => Object.assign(list, { items: source.items.map(each) })];
  }
  if (source instanceof PyDict) {
    const dict = emptyLike(source);
    const fill = () => {
      for (const [key, value] of [...source.entries]) dict.set(each(key), each(value));
    };
    return [dict, fill];
  }
  if (source instanceof Deque) {
    const deque = Object.assign(new Deque(type), { maxLength: source.maxLength });
    return [deque, () => deque.replace(source.items().map(each))];
  }
  if (source instanceof PyTuple) {
    const items = source.items.map(each);
    return items.every((item, at) => item === source.items[at])
      ? undefined
      : [new PyTuple(items, type)];
  }
  if (source instanceof BoundMethod && !(source.method instanceof NativeMethod)) {
    return [new BoundMethod(each(source.self), source.method)];
  }
  if (source instanceof PySet) return [PySet.from([...source].map(each), type)];
  if (source instanceof PyException) return [new PyException(type, source.args.map(each))];
  if (source instanceof PyBytes && type.isSubtypeOf(bytearrayType))
    return [new PyBytes(source.data, type)];
  if (source.constructor === PyObject && (type.instancesHaveAttributes || type.isMutable))
    return [new PyObject(type)];
  // The rest are values that never change, unless they keep a position or the program's own attributes.
  if (type.lookup("__next__") || (type.isMutable && source.attributes)) {
    throw unsupported(`copying a ${typeName(source)}`);
  }
  return undefined;
}

function duplicate(source: PyObject, each: Copier, remember?: (copy: Value) => void): Value {
  for (const hook of ["__getstate__", "__setstate__", "__reduce__", "__reduce_ex__"]) {
    if (source.type.lookup(hook) !== objectType.lookup(hook))
      throw unsupported(`copying with ${hook}`);
  }
  const [copy, fill] = blankOf(source, each) ?? [];
  if (!copy) return source;
  remember?.(copy);
  fill?.();
  if (source.attributes)
    copy.attributes = new Map(
      Array.from(source.attributes, ([name, value]) => [name, each(value)]),
    );
  return copy;
}

export function deepCopy(source: Value, memo = new PyDict()): Value {
  if (!(source instanceof PyObject) || source instanceof PyFloat) return source;
  const identity = identityOf(source);
  // A tuple is made after its items, which may have led back to it and copied it first.
  const remember = (copy: Value) => memo.set(identity, memo.get(identity) ?? copy);
  const copy = nested(
    () =>
      memo.get(identity) ??
      callSpecial(source, "__deepcopy__", [memo]) ??
      duplicate(source, (member) => deepCopy(member, memo), remember),
  );
  remember(copy);
  return memo.get(identity) ?? null;
}

export const copy: Members = nativeFunctions({
  "copy(x)": (source) =>
    source instanceof PyObject
      ? (callSpecial(source, "__copy__", []) ?? duplicate(source, (member) => member))
      : source,
  "deepcopy(x, memo?)": (source, memo) =>
    deepCopy(source, memo instanceof PyDict ? memo : undefined),
});
