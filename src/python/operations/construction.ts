/** Making containers, functions and classes. */
import {
  call,
  callSpecial,
  frozensetType,
  type Keywords,
  metatypeFor,
  PyDict,
  PyList,
  PySet,
  PySlice,
  PyTuple,
  PyType,
  strValue,
  toArray,
  typeError,
  typeName,
  type Value,
} from "../runtime/index.ts";

import { mappingEntries } from "../types/dict.ts";
import { type FunctionCode, PyFunction } from "../types/function.ts";
import { PyGenerator } from "../types/generator.ts";
import type { FunctionShape } from "../types/parameters.ts";
import { ClassCell } from "../types/super.ts";

export { appendItem } from "../types/list.ts";

const EMPTY_TUPLE = new PyTuple([]);

export const makeList = (items: Value[]) => new PyList(items);
export const makeTuple = (items: Value[]) => (items.length > 0 ? new PyTuple(items) : EMPTY_TUPLE);
export const makeSet = (items: Value[]) => PySet.from(items);
export const makeSlice = (start: Value, stop: Value, step: Value) => new PySlice(start, stop, step);

/** CPython's compiler builds the set, then builds it again from itself. */
export const constantSet = (items: Value[]) => PySet.from(PySet.from(items), frozensetType);

export function thawSet(frozen: PySet): PySet {
  const set = new PySet();
  set.merge(frozen);
  return set;
}

function entriesToSpread(mapping: Value): Iterable<readonly [Value, Value]> {
  const entries = mappingEntries(mapping);
  if (entries === undefined) throw typeError(`'${typeName(mapping)}' object is not a mapping`);
  return entries;
}

/** From keys and values in turn; `undefined` as a key marks `**mapping`. */
export function makeDict(parts: (Value | undefined)[]): PyDict {
  const dict = new PyDict();
  for (let at = 0; at < parts.length; at += 2) {
    const key = parts[at];
    const value = parts[at + 1] as Value;
    if (key !== undefined) dict.set(key, value);
    else for (const entry of entriesToSpread(value)) dict.set(...entry);
  }
  return dict;
}

/** `null` as a name marks `**mapping`. */
export function gatherKeywords(names: (string | null)[], values: Value[]): Keywords | undefined {
  const keywords = new Map<string, Value>();
  const add = (name: string | undefined, value: Value) => {
    if (name === undefined) throw typeError("keywords must be strings");
    if (keywords.has(name)) throw typeError(`got multiple values for keyword argument '${name}'`);
    keywords.set(name, value);
  };
  values.forEach((value, at) => {
    const name = names[at];
    if (name !== null) add(name, value);
    else for (const [key, item] of entriesToSpread(value)) add(strValue(key), item);
  });
  return keywords.size > 0 ? keywords : undefined;
}

export function makeFunction(
  shape: FunctionShape,
  defaults: (Value | undefined)[],
  code: FunctionCode,
): PyFunction {
  return new PyFunction(shape, defaults, code);
}

export function makeGenerator(steps: Generator<Value, Value, Value>): PyGenerator {
  return new PyGenerator(steps, "<genexpr>");
}

export function annotate(namespace: PyDict, name: string, text: string): void {
  const existing = namespace.get("__annotations__");
  const annotations = existing instanceof PyDict ? existing : new PyDict();
  annotations.set(name, text);
  namespace.set("__annotations__", annotations);
}

/** A base such as `Generic[T]` names the classes that stand in for it. */
function actualBases(written: Value[]): Value[] {
  return written.flatMap((base) => {
    if (base instanceof PyType) return [base];
    const entries = callSpecial(base, "__mro_entries__", [new PyTuple(written)]);
    return entries === undefined ? [base] : toArray(entries);
  });
}

export function buildClass(
  heading: Pick<FunctionShape, "name" | "qualifiedName" | "doc">,
  writtenBases: Value[],
  keywords: Keywords | undefined,
  body: (namespace: PyDict, cell: ClassCell) => void,
): Value {
  const bases = actualBases(writtenBases);
  const options = new Map(keywords);
  let metaclass = options.get("metaclass");
  options.delete("metaclass");
  if (metaclass === undefined || metaclass instanceof PyType) {
    const classes = bases.filter((base) => base instanceof PyType);
    metaclass = metatypeFor(classes, metaclass);
  }
  const cell = new ClassCell();
  const namespace = PyDict.from([
    ["__module__", "__main__"],
    ["__qualname__", heading.qualifiedName],
    ["__doc__", heading.doc],
    ["__classcell__", cell],
  ]);
  body(namespace, cell);
  const args = [heading.name, new PyTuple(bases), namespace];
  const made = call(metaclass, args, options.size > 0 ? options : undefined);
  cell.value ??= made;
  return made;
}
