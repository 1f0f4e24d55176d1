/** Each gives the values for a pattern's parts, or `undefined` if the subject does not fit. */
import { isInstanceOf } from "../builtins/reflection.ts";
import {
  findAttribute,
  PyDict,
  PyList,
  PySet,
  PyTuple,
  PyType,
  toArray,
  toText,
  typeError,
  typeOf,
  type Value,
  valueError,
} from "../runtime/index.ts";

import { mappingEntries } from "../types/dict.ts";
import { displayName } from "../types/object.ts";
import { unpackStarred } from "./access.ts";

/** Whether the subject's class descends from one of these, which modules define. */
function descendsFrom(subject: Value, ...names: string[]): boolean {
  return typeOf(subject).mro.some((type) => names.includes(displayName(type)));
}

function isSequence(subject: Value): boolean {
  if (subject instanceof PyList || subject instanceof PyTuple) return true;
  return descendsFrom(subject, "range", "collections.deque", "collections.abc.Sequence");
}

function asDict(subject: Value): PyDict | undefined {
  if (subject instanceof PyDict) return subject;
  const isMapping = descendsFrom(subject, "collections.abc.Mapping");
  return isMapping ? PyDict.from(mappingEntries(subject) ?? []) : undefined;
}

export function matchSequence(subject: Value, count: number, star: number): Value[] | undefined {
  if (!isSequence(subject)) return undefined;
  const items = toArray(subject);
  if (star < 0) return items.length === count ? items : undefined;
  if (items.length < count - 1) return undefined;
  return unpackStarred(new PyList(items), star, count - star - 1);
}

export function matchMapping(subject: Value, keys: Value[], hasRest: boolean): Value[] | undefined {
  const dict = asDict(subject);
  if (dict === undefined || !keys.every((key) => dict.has(key))) return undefined;
  if (PySet.from(keys).size < keys.length)
    throw valueError("mapping pattern checks a duplicate key");
  const values = keys.map((key) => dict.get(key) as Value);
  if (!hasRest) return values;
  const rest = PyDict.from(dict.entries);
  for (const key of keys) rest.delete(key);
  return [...values, rest];
}

/** In `case int(n)`, the one positional pattern gets the subject itself. */
const SELF_MATCHING = /^(?:bool|bytearray|bytes|dict|float|frozenset|int|list|set|str|tuple)$/;

export function matchClass(
  subject: Value,
  type: Value,
  positional: number,
  keywords: readonly string[],
): Value[] | undefined {
  if (!(type instanceof PyType)) throw typeError("called match pattern must be a type");
  if (!isInstanceOf(subject, type)) return undefined;
  const declared = findAttribute(type, "__match_args__");
  const matchesSelf =
    declared === undefined &&
    type.mro.some((base) => base.module === "builtins" && SELF_MATCHING.test(base.name));
  if (positional > 0 && declared !== undefined && !(declared instanceof PyTuple)) {
    throw typeError(`${type.name}.__match_args__ must be a tuple`);
  }
  const names = declared === undefined ? [] : toArray(declared);
  const allowed = matchesSelf ? 1 : names.length;
  if (positional > allowed) {
    const noun = `positional sub-pattern${allowed === 1 ? "" : "s"}`;
    throw typeError(`${type.name}() accepts ${allowed} ${noun} (${positional} given)`);
  }
  const wanted = [...names.slice(0, positional).map((name) => toText(name)), ...keywords];
  if (new Set(wanted).size < wanted.length) {
    throw typeError(`${type.name}() got multiple sub-patterns for one attribute`);
  }
  const values = wanted.map((name) => findAttribute(subject, name));
  if (!values.every((value) => value !== undefined)) return undefined;
  return matchesSelf && positional > 0 ? [subject, ...values] : values;
}
