/** The methods that `str`, `bytes` and `bytearray` have in common. */
import {
  defineMethods,
  isTruthy,
  PyList,
  PyTuple,
  type PyType,
  reserveBytes,
  sliceBound,
  strValue,
  toArray,
  toIndex,
  typeError,
  typeName,
  type Value,
  valueError,
} from "../runtime/index.ts";
import { codePointIndex, codePointLength, unitOffset } from "./code-points.ts";
import { center, expandTabs, pad, zeroFill } from "./padding.ts";
import {
  type CharacterTest,
  countOf,
  split,
  splitFromEnd,
  splitLines,
  splitWords,
  splitWordsFromEnd,
  trimEnd,
  trimStart,
} from "./search.ts";

type Optional = Value | undefined;

/** How one of the types is read as a JavaScript string, and made from one. */
export interface TextKind<Self> {
  readonly type: PyType<Self>;
  readonly read: (self: Self) => string;
  readonly make: (text: string) => Value;
  readonly makeAll: (parts: string[]) => Value[];
  /** Reads an argument of the same kind. `subject` starts the error. */
  readonly argument: (value: Value, subject?: string) => string;
  /** Reads what to search for, which for bytes may be a single number. */
  readonly needle: (value: Value) => string;
  readonly isSpace: CharacterTest;
  readonly lineEnd: RegExp;
}

/** The part of a text between optional bounds, and its index; nothing if the bounds cross. */
function windowOf(
  text: string,
  start: Optional,
  end: Optional,
): { text: string; from: number } | undefined {
  if (start === undefined && end === undefined) return { text, from: 0 };
  const length = codePointLength(text);
  const resolve = (bound: number) => (bound < 0 ? Math.max(bound + length, 0) : bound);
  const from = resolve(sliceBound(start) ?? 0);
  const to = Math.min(resolve(sliceBound(end) ?? length), length);
  return from > to
    ? undefined
    : { text: text.slice(unitOffset(text, from), unitOffset(text, to)), from };
}

function hasAffix(text: string | undefined, affix: string, atEnd: boolean): boolean {
  return text !== undefined && (atEnd ? text.endsWith(affix) : text.startsWith(affix));
}

function limitOf(count: Optional): number {
  return count === undefined ? -1 : toIndex(count);
}

function defineSearching<Self>({ type, read, argument, needle }: TextKind<Self>): void {
  const finder = (fromEnd: boolean) => (self: Self, sub: Value, start: Optional, end: Optional) => {
    const wanted = needle(sub);
    const window = windowOf(read(self), start, end);
    if (!window) return -1;
    const { text, from } = window;
    const offset = fromEnd ? text.lastIndexOf(wanted) : text.indexOf(wanted);
    return offset < 0 ? -1 : from + codePointIndex(text, offset);
  };
  const found = (index: number) => {
    if (index < 0)
      throw valueError(type.name === "str" ? "substring not found" : "subsection not found");
    return index;
  };
  const affixTest =
    (atEnd: boolean) => (self: Self, affix: Value, start: Optional, end: Optional) => {
      const text = windowOf(read(self), start, end)?.text;
      if (affix instanceof PyTuple)
        return affix.items.some((option) => hasAffix(text, argument(option), atEnd));
      if (typeof affix !== "string" && type.name === "str" && strValue(affix) === undefined) {
        throw typeError(
          `${atEnd ? "ends" : "starts"}with first arg must be str or a tuple of str, not ${typeName(affix)}`,
        );
      }
      return hasAffix(text, argument(affix), atEnd);
    };
  const [find, findLast] = [finder(false), finder(true)];
  defineMethods(type, {
    "find(sub, start?, end?, /)": find,
    "rfind(sub, start?, end?, /)": findLast,
    "index(sub, start?, end?, /)": (...args) => found(find(...args)),
    "rindex(sub, start?, end?, /)": (...args) => found(findLast(...args)),
    "startswith(prefix, start?, end?, /)": affixTest(false),
    "endswith(suffix, start?, end?, /)": affixTest(true),
    "count(sub, start?, end?, /)": (self, sub, start, end) => {
      const wanted = needle(sub);
      const text = windowOf(read(self), start, end)?.text;
      if (text === undefined) return 0;
      return wanted === "" ? codePointLength(text) + 1 : countOf(text, wanted);
    },
  });
}

function defineSplitting<Self>({
  type,
  read,
  make,
  makeAll,
  argument,
  isSpace,
  lineEnd,
}: TextKind<Self>): void {
  const separator = (value: Value) => {
    const text = argument(value);
    if (text === "") throw valueError("empty separator");
    return text;
  };
  const splitter =
    (bySeparator: typeof split, bySpace: typeof splitWords) =>
    (self: Self, sep: Optional, maxsplit: Optional) => {
      const limit = limitOf(maxsplit);
      const parts =
        sep === undefined || sep === null
          ? bySpace(read(self), isSpace, limit)
          : bySeparator(read(self), separator(sep), limit);
      return new PyList(makeAll(parts));
    };
  const partitioner = (fromEnd: boolean) => (self: Self, sep: Value) => {
    const text = read(self);
    const middle = separator(sep);
    const at = fromEnd ? text.lastIndexOf(middle) : text.indexOf(middle);
    if (at < 0) return new PyTuple((fromEnd ? ["", "", text] : [text, "", ""]).map(make));
    return new PyTuple([
      make(text.slice(0, at)),
      make(middle),
      make(text.slice(at + middle.length)),
    ]);
  };
  defineMethods(type, {
    "split(sep?, maxsplit?)": splitter(split, splitWords),
    "rsplit(sep?, maxsplit?)": splitter(splitFromEnd, splitWordsFromEnd),
    "partition(sep, /)": partitioner(false),
    "rpartition(sep, /)": partitioner(true),
    "splitlines(keepends?)": (self, keepends = false) =>
      new PyList(makeAll(splitLines(read(self), lineEnd, isTruthy(keepends)))),
    "join(iterable, /)": (self, iterable) => {
      const texts = toArray(iterable).map((item, at) =>
        typeof item === "string" && typeof self === "string"
          ? item
          : argument(item, `sequence item ${at}`),
      );
      return make(joined(texts, read(self)));
    },
  });
}

/** `Array.join`, within the memory limit. */
export function joined(parts: readonly string[], separator: string): string {
  let length = separator.length * parts.length;
  for (const part of parts) length += part.length;
  reserveBytes(2 * length);
  if (parts.length > 16) return parts.join(separator);
  // A few parts are concatenated in less time than `join` takes to start.
  let text = parts[0] ?? "";
  for (let at = 1; at < parts.length; at++) text += separator + parts[at];
  return text;
}

function replace(text: string, old: string, replacement: string, limit: number): string {
  if (old !== "") return joined(split(text, old, limit), replacement);
  const gaps = ["", ...text, ""];
  if (limit >= 0) gaps.push(gaps.splice(limit).join(""));
  return joined(limit >= codePointLength(text) + 2 ? gaps.slice(0, -1) : gaps, replacement);
}

function defineEditing<Self>({ type, read, make, argument, isSpace }: TextKind<Self>): void {
  const dropping = (chars: Optional): CharacterTest => {
    if (chars === undefined || chars === null) return isSpace;
    const dropped = argument(chars, "strip arg");
    return (code) => dropped.includes(String.fromCodePoint(code));
  };
  const filler = (fill: Optional) => {
    const text = fill === undefined ? " " : argument(fill, "The fill character");
    if (codePointLength(text) !== 1)
      throw typeError("The fill character must be exactly one character long");
    return text;
  };
  defineMethods(type, {
    "strip(chars?, /)": (self, chars) => {
      const drop = dropping(chars);
      return make(trimEnd(trimStart(read(self), drop), drop));
    },
    "lstrip(chars?, /)": (self, chars) => make(trimStart(read(self), dropping(chars))),
    "rstrip(chars?, /)": (self, chars) => make(trimEnd(read(self), dropping(chars))),
    "removeprefix(prefix, /)": (self, prefix) => {
      const [text, affix] = [read(self), argument(prefix, "removeprefix() argument")];
      return make(text.startsWith(affix) ? text.slice(affix.length) : text);
    },
    "removesuffix(suffix, /)": (self, suffix) => {
      const [text, affix] = [read(self), argument(suffix, "removesuffix() argument")];
      return make(text.endsWith(affix) ? text.slice(0, text.length - affix.length) : text);
    },
    "replace(old, new, count?, /)": (self, old, replacement, count) => {
      const from = argument(old, "replace() argument 1");
      return make(
        replace(read(self), from, argument(replacement, "replace() argument 2"), limitOf(count)),
      );
    },
    "ljust(width, fillchar?, /)": (self, width, fill) =>
      make(pad(read(self), toIndex(width), "<", filler(fill))),
    "rjust(width, fillchar?, /)": (self, width, fill) =>
      make(pad(read(self), toIndex(width), ">", filler(fill))),
    "center(width, fillchar?, /)": (self, width, fill) =>
      make(center(read(self), toIndex(width), filler(fill))),
    "zfill(width, /)": (self, width) => make(zeroFill(read(self), toIndex(width))),
    "expandtabs(tabsize?)": (self, tabsize = 8) => make(expandTabs(read(self), toIndex(tabsize))),
  });
}

/** Defines a method without arguments for each function of the text. */
export function defineTextFunctions<Self>(
  { type, read, make }: TextKind<Self>,
  functions: Record<string, (text: string) => string | boolean>,
): void {
  for (const [name, apply] of Object.entries(functions)) {
    defineMethods(type, {
      [`${name}()` as "name()"]: (self: Self) => {
        const result = apply(read(self));
        return typeof result === "string" ? make(result) : result;
      },
    });
  }
}

export function defineSharedMethods<Self>(kind: TextKind<Self>): void {
  defineSearching(kind);
  defineSplitting(kind);
  defineEditing(kind);
}
