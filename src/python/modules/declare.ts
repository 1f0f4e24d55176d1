/** Declarations that several modules make in the same way. */
import {
  type Keywords,
  PyDict,
  PyFloat,
  type PyType,
  repr,
  toText,
  type Value,
} from "../runtime/index.ts";

export type Members = Record<string, Value>;

/** An argument that the caller may leave out. */
export type Optional = Value | undefined;

export function isAbsent(argument: Optional): argument is null | undefined {
  return argument === undefined || argument === null;
}

export const float = (value: number) => new PyFloat(value);

/** Types under their own names, for spreading into a module's members. */
export function byName(...types: PyType[]): Members {
  return Object.fromEntries(types.map((type) => [type.name, type]));
}

export function keywordsOf(entries: Iterable<readonly [Value, Value]>): Keywords | undefined {
  const keywords = new Map(
    Array.from(entries, ([name, value]) => [toText(name, "keywords"), value] as const),
  );
  return keywords.size > 0 ? keywords : undefined;
}

/** `name(1, key=2)`. */
export function callText(
  name: string,
  args: readonly Value[],
  keywords: Iterable<readonly [string, Value]> = [],
): string {
  const named = Array.from(keywords, ([key, value]) => `${key}=${repr(value)}`);
  return `${name}(${[...args.map(repr), ...named].join(", ")})`;
}

/** The names that a class body annotated, each with its annotation's source text. */
export function annotationsOf(namespace: { get(name: string): Optional }): [string, string][] {
  const annotations = namespace.get("__annotations__");
  if (!(annotations instanceof PyDict)) return [];
  return Array.from(annotations.entries, ([name, source]) => [
    toText(name),
    typeof source === "string" ? source : "",
  ]);
}

/** How a repr names a type: a native one with its module, a program's own without. */
export function reprName(type: PyType): string {
  return type.isMutable ? type.name : `${type.module}.${type.name}`;
}
