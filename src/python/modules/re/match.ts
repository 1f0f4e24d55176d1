import {
  defineGetters,
  defineMethods,
  findInt,
  indexError,
  nativeType,
  PyDict,
  PyObject,
  PyTuple,
  refuseMembers,
  repr,
  strValue,
  type Value,
} from "../../runtime/index.ts";
import { isIdentifier } from "../../text/character-tests.ts";
import { codePointIndex, codePointLength } from "../../text/code-points.ts";
import { joined } from "../../text/shared-methods.ts";
import { allowSubscript } from "../../types/generic-alias.ts";
import type { Found } from "./native-matcher.ts";
import { type Pattern, parsing, type Subject } from "./pattern.ts";
import { PatternReader } from "./pattern-reader.ts";

export const matchType = nativeType<Match>("re.Match");

export function groupText(text: string, { offsets }: Found, group: number): string | undefined {
  const start = offsets[2 * group] ?? -1;
  return start < 0 ? undefined : text.slice(start, offsets[2 * group + 1]);
}

export class Match extends PyObject {
  readonly pattern: Pattern;
  readonly subject: Subject;
  readonly found: Found;

  constructor(pattern: Pattern, subject: Subject, found: Found) {
    super(matchType);
    this.pattern = pattern;
    this.subject = subject;
    this.found = found;
  }

  group(group: Value, fallback: Value = null): Value {
    const text = groupText(this.subject.text, this.found, this.#numberOf(group));
    return text === undefined ? fallback : this.pattern.wrap(text);
  }

  groups(fallback: Value): Value[] {
    return Array.from({ length: this.pattern.groupCount }, (_, at) => this.group(at + 1, fallback));
  }

  /** Side 0 is the start and side 1 the end. */
  edge(group: Value, side: 0 | 1): number {
    return codePointIndex(
      this.subject.text,
      this.found.offsets[2 * this.#numberOf(group) + side] ?? -1,
    );
  }

  #numberOf(group: Value): number {
    const number = findInt(group) ?? this.pattern.parsed.names.get(strValue(group) ?? "") ?? -1;
    if (number < 0 || number > this.pattern.groupCount) throw indexError("no such group");
    return Number(number);
  }
}

function namedGroup(reader: PatternReader, pattern: Pattern): number {
  if (!reader.accept("<")) throw reader.error("missing <");
  const start = reader.at;
  const name = reader.groupName(">");
  if (/^\d+$/.test(name)) return Number(name);
  if (!isIdentifier(name)) throw reader.error(`bad character in group name '${name}'`, start);
  const group = pattern.parsed.names.get(name);
  if (group === undefined) throw indexError(`unknown group name '${name}'`);
  return group;
}

/** A replacement as literal texts and group numbers. */
function parseTemplate(template: string, pattern: Pattern): (string | number)[] {
  const reader = new PatternReader(template);
  const parts: (string | number)[] = [];
  for (;;) {
    parts.push(reader.take(/[^\\]*/y)?.[0] ?? "");
    if (!reader.accept("\\")) return parts;
    const start = reader.at + (reader.peek() === "g" ? 2 : 0);
    const group = reader.accept("g") ? namedGroup(reader, pattern) : reader.groupNumber();
    if (group !== undefined && group > pattern.groupCount)
      throw reader.error(`invalid group reference ${group}`, start);
    const code = group === undefined ? reader.simpleEscape() : undefined;
    parts.push(group ?? (code === undefined ? "\\" : String.fromCharCode(code)));
  }
}

export function compileTemplate(
  template: Value,
  pattern: Pattern,
): (text: string, found: Found) => string {
  const source = pattern.unwrap(template);
  if (!source.includes("\\")) return () => source;
  const parts = parsing(source, () => parseTemplate(source, pattern));
  return (text, found) =>
    joined(
      parts.map((part) => (typeof part === "string" ? part : (groupText(text, found, part) ?? ""))),
      "",
    );
}

defineMethods(matchType, {
  "__getitem__(group, /)": (self, group) => self.group(group),
  "group(*groups)": (self, groups) =>
    groups.length > 1
      ? new PyTuple(groups.map((group) => self.group(group)))
      : self.group(groups[0] ?? 0),
  "groups(default?)": (self, fallback = null) => new PyTuple(self.groups(fallback)),
  "groupdict(default?)": (self, fallback) =>
    PyDict.from(
      Array.from(self.pattern.parsed.names, ([name, group]) => [name, self.group(group, fallback)]),
    ),
  "start(group?, /)": (self, group = 0) => self.edge(group, 0),
  "end(group?, /)": (self, group = 0) => self.edge(group, 1),
  "span(group?, /)": (self, group = 0) => new PyTuple([self.edge(group, 0), self.edge(group, 1)]),
  "expand(template)": ({ pattern, subject, found }, template) =>
    pattern.wrap(compileTemplate(template, pattern)(subject.text, found)),
  "__repr__()": (self) => {
    const shown = [...repr(self.group(0))].slice(0, 50).join("");
    return `<re.Match object; span=(${self.edge(0, 0)}, ${self.edge(0, 1)}), match=${shown}>`;
  },
});

defineGetters(matchType, {
  re: (self) => self.pattern,
  string: (self) => self.subject.original,
  pos: ({ subject }) => codePointIndex(subject.text, subject.start),
  endpos: ({ subject }) => codePointLength(subject.text),
  lastindex: (self) => self.found.lastGroup,
  lastgroup: (self) =>
    [...self.pattern.parsed.names].find(([, group]) => group === self.found.lastGroup)?.[0] ?? null,
});

matchType.members.set("__iter__", null);
allowSubscript(matchType);
refuseMembers(matchType, "regs");
