import {
  call,
  defineDataHooks,
  defineGetters,
  defineMethods,
  hashOf,
  isCallable,
  iteratorOver,
  iteratorType,
  nativeFunctions,
  PyBytes,
  PyDict,
  PyList,
  PyTuple,
  refuseMembers,
  repr,
  toIndex,
  toText,
  type Value,
} from "../../runtime/index.ts";
import { joined } from "../../text/shared-methods.ts";
import { allowSubscript } from "../../types/generic-alias.ts";
import { byName, type Members, type Optional } from "../declare.ts";
import { compileTemplate, groupText, Match, matchType } from "./match.ts";
import type { Found, MatchMode } from "./native-matcher.ts";
import { compile, errorType, Pattern, patternType } from "./pattern.ts";
import { FLAGS } from "./pattern-tree.ts";

const scannerType = iteratorType("callable_iterator");

const finder =
  (mode: MatchMode) => (pattern: Pattern, string: Value, pos?: Value, endpos?: Value) => {
    const subject = pattern.subject(string, pos, endpos);
    const found =
      subject.start > subject.text.length ? null : pattern.run(subject.text, subject.start, mode);
    return found && new Match(pattern, subject, found);
  };
const [search, match, fullmatch] = [finder("search"), finder("match"), finder("fullmatch")];

function finditer(pattern: Pattern, string: Value, pos?: Value, endpos?: Value): Value {
  const subject = pattern.subject(string, pos, endpos);
  function* matches() {
    for (const found of pattern.scan(subject)) yield new Match(pattern, subject, found);
  }
  return iteratorOver(scannerType, matches());
}

function findall(pattern: Pattern, string: Value, pos?: Value, endpos?: Value): Value {
  const subject = pattern.subject(string, pos, endpos);
  const itemOf = (found: Found) =>
    pattern.groupCount > 1
      ? new PyTuple(new Match(pattern, subject, found).groups(pattern.wrap("")))
      : pattern.wrap(groupText(subject.text, found, pattern.groupCount) ?? "");
  return new PyList(Array.from(pattern.scan(subject), itemOf));
}

function split(pattern: Pattern, string: Value, maxsplit: Optional = 0): Value {
  const subject = pattern.subject(string);
  const parts: Value[] = [];
  let end = 0;
  for (const found of pattern.scan(subject, toIndex(maxsplit))) {
    parts.push(
      pattern.wrap(subject.text.slice(end, found.offsets[0])),
      ...new Match(pattern, subject, found).groups(null),
    );
    end = found.offsets[1] ?? 0;
  }
  parts.push(pattern.wrap(subject.text.slice(end)));
  return new PyList(parts);
}

function substitute(
  pattern: Pattern,
  repl: Value,
  string: Value,
  count: Optional = 0,
): [Value, number] {
  const subject = pattern.subject(string);
  const replacementFor = isCallable(repl)
    ? (_: string, found: Found) =>
        pattern.unwrap(call(repl, [new Match(pattern, subject, found)]) ?? pattern.wrap(""))
    : compileTemplate(repl, pattern);
  const parts: string[] = [];
  let end = 0;
  for (const found of pattern.scan(subject, toIndex(count))) {
    parts.push(subject.text.slice(end, found.offsets[0]), replacementFor(subject.text, found));
    end = found.offsets[1] ?? 0;
  }
  return [pattern.wrap(joined(parts, "") + subject.text.slice(end)), parts.length / 2];
}

function flagsOf({ parsed: { flags }, isBytes }: Pattern): number {
  if (isBytes) return flags & ~FLAGS.ASCII;
  return flags & FLAGS.ASCII ? flags : flags | FLAGS.UNICODE;
}

defineMethods(patternType, {
  "search(string, pos?, endpos?)": search,
  "match(string, pos?, endpos?)": match,
  "fullmatch(string, pos?, endpos?)": fullmatch,
  "finditer(string, pos?, endpos?)": finditer,
  "findall(string, pos?, endpos?)": findall,
  "split(string, maxsplit?)": split,
  "sub(repl, string, count?)": (...args) => substitute(...args)[0],
  "subn(repl, string, count?)": (...args) => new PyTuple(substitute(...args)),
  "__hash__()": (self) => hashOf(self.source),
  "__eq__(other, /)": (self, other) =>
    other instanceof Pattern && other.source === self.source && flagsOf(other) === flagsOf(self),
  "__repr__()": (self) => {
    const set = Object.entries(FLAGS).filter(([, flag]) => flag & flagsOf(self) & ~FLAGS.UNICODE);
    const flags = set.map(([name]) => `re.${name}`).join("|");
    return `re.compile(${repr(self.wrap(self.source))}${flags && `, ${flags}`})`;
  },
});

defineGetters(patternType, {
  pattern: (self) => self.wrap(self.source),
  flags: flagsOf,
  groups: (self) => self.groupCount,
  groupindex: (self) => PyDict.from(self.parsed.names),
});

defineDataHooks(patternType, {
  keep: {
    save: (self) => [self.wrap(self.source), flagsOf(self)],
    restore: ([source = null, flags]) => compile(source, flags),
  },
});
allowSubscript(patternType);
refuseMembers(patternType, "scanner");

const escapeSpecials = (text: string) => text.replace(/[()[\]{}?*+\-|^$\\.&~# \t-\r]/g, "\\$&");

export const re: Members = {
  ...FLAGS,
  ...Object.fromEntries(Object.values(FLAGS).map((flag, at) => ["ILMSUXA".charAt(at), flag])),
  NOFLAG: 0,
  ...byName(patternType, matchType, errorType),
  ...nativeFunctions({
    "compile(pattern, flags?)": compile,
    "search(pattern, string, flags?)": (pattern, string, flags) =>
      search(compile(pattern, flags), string),
    "match(pattern, string, flags?)": (pattern, string, flags) =>
      match(compile(pattern, flags), string),
    "fullmatch(pattern, string, flags?)": (pattern, string, flags) =>
      fullmatch(compile(pattern, flags), string),
    "finditer(pattern, string, flags?)": (pattern, string, flags) =>
      finditer(compile(pattern, flags), string),
    "findall(pattern, string, flags?)": (pattern, string, flags) =>
      findall(compile(pattern, flags), string),
    "split(pattern, string, maxsplit?, flags?)": (pattern, string, maxsplit, flags) =>
      split(compile(pattern, flags), string, maxsplit),
    "sub(pattern, repl, string, count?, flags?)": (pattern, repl, string, count, flags) =>
      substitute(compile(pattern, flags), repl, string, count)[0],
    "subn(pattern, repl, string, count?, flags?)": (pattern, repl, string, count, flags) =>
      new PyTuple(substitute(compile(pattern, flags), repl, string, count)),
    "escape(pattern)": (text) =>
      text instanceof PyBytes
        ? new PyBytes(escapeSpecials(text.data))
        : escapeSpecials(toText(text)),
  }),
};
