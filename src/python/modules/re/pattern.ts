import {
  call,
  defineMethods,
  exceptions,
  nativeType,
  PyBytes,
  type PyException,
  PyObject,
  perRun,
  strValue,
  toIndex,
  toText,
  typeError,
  typeName,
  unsupported,
  type Value,
  valueError,
} from "../../runtime/index.ts";
import { codePointIndex, codePointLength, unitOffset, widthAt } from "../../text/code-points.ts";
import { backtrackingMatcher } from "./backtracking-matcher.ts";
import { agreesWithRegExp, type Found, type Matcher, nativeMatcher } from "./native-matcher.ts";
import { parsePattern } from "./parse-pattern.ts";
import { FLAGS, type ParsedPattern, PatternError } from "./pattern-tree.ts";

export const patternType = nativeType<Pattern>("re.Pattern");
export const errorType = nativeType<PyException>("re.error", exceptions.Exception);

defineMethods(errorType, {
  "__init__(msg, pattern?, pos?)": (self, msg, pattern = null, pos = null) => {
    self.attributes = new Map(Object.entries({ msg, pattern, pos }));
    self.args = [msg];
    if (pattern === null || pos === null) return;
    const text = toText(pattern);
    const lines = text.slice(0, unitOffset(text, toIndex(pos))).split("\n");
    const place = ` (line ${lines.length}, column ${codePointLength(lines.at(-1) ?? "") + 1})`;
    self.args = [`${toText(msg)} at position ${pos}${text.includes("\n") ? place : ""}`];
  },
});

/** Runs a parser of `source`, raising its faults as `re.error`. */
export function parsing<Result>(source: string, parse: () => Result): Result {
  try {
    return parse();
  } catch (thrown) {
    if (!(thrown instanceof PatternError)) throw thrown;
    const { message, position } = thrown;
    throw call(errorType, [
      message,
      source,
      position === null ? null : codePointIndex(source, position),
    ]);
  }
}

/** What a pattern runs on: `text` ends at `endpos`, and `start` is a UTF-16 offset. */
export interface Subject {
  readonly original: Value;
  readonly text: string;
  readonly start: number;
}

export class Pattern extends PyObject {
  readonly source: string;
  readonly isBytes: boolean;
  readonly parsed: ParsedPattern;
  readonly run: Matcher;

  constructor(source: string, isBytes: boolean, flags: number) {
    super(patternType);
    this.source = source;
    this.isBytes = isBytes;
    this.parsed = parsing(source, () =>
      parsePattern(source, isBytes ? flags | FLAGS.ASCII : flags),
    );
    const exact = backtrackingMatcher(this.parsed);
    this.run = agreesWithRegExp(this.parsed.root) ? nativeMatcher(this.parsed, exact) : exact;
  }

  get groupCount(): number {
    return this.parsed.closingOrder.length;
  }

  wrap(text: string): Value {
    return this.isBytes ? new PyBytes(text) : text;
  }

  unwrap(value: Value): string {
    const isBytes = value instanceof PyBytes;
    const text = isBytes ? value.data : strValue(value);
    if (text === undefined)
      throw typeError(`expected string or bytes-like object, got '${typeName(value)}'`);
    if (isBytes === this.isBytes) return text;
    throw typeError(
      `cannot use a ${isBytes ? "string pattern on a bytes" : "bytes pattern on a string"}-like object`,
    );
  }

  subject(original: Value, pos?: Value, endpos?: Value): Subject {
    const whole = this.unwrap(original);
    const offset = (index: Value) => unitOffset(whole, Math.max(toIndex(index), 0));
    return {
      original,
      text: endpos === undefined ? whole : whole.slice(0, offset(endpos)),
      start: pos === undefined ? 0 : offset(pos),
    };
  }

  /** Every match in turn, or the first `limit` if that is not zero. */
  *scan({ text, start }: Subject, limit = 0): Generator<Found> {
    let found = limit < 0 || start > text.length ? null : this.run(text, start, "search");
    for (let count = 1; found; count++) {
      yield found;
      if (count === limit) return;
      const [from, end = 0] = found.offsets;
      if (from !== end) found = this.run(text, end, "search");
      else if (end === text.length) return;
      else
        found =
          this.run(text, end, "nonempty") ?? this.run(text, end + widthAt(text, end), "search");
    }
  }
}

const CACHE_SIZE = 512;
const KNOWN_FLAGS =
  Object.values(FLAGS).reduce((all: number, flag) => all | flag, 0) & ~FLAGS.LOCALE;
const cache = perRun(() => new Map<string, Pattern>());

export function compile(source: Value, flagsValue: Value = 0): Pattern {
  const flags = toIndex(flagsValue);
  if (source instanceof Pattern) {
    if (flags) throw valueError("cannot process flags argument with a compiled pattern");
    return source;
  }
  const isBytes = source instanceof PyBytes;
  const text = isBytes ? source.data : strValue(source);
  if (text === undefined) throw typeError("first argument must be string or compiled pattern");
  if (flags & ~KNOWN_FLAGS)
    throw unsupported(`the regular expression flag ${flags & ~KNOWN_FLAGS}`);
  const key = `${isBytes} ${flags} ${text}`;
  const known = cache().get(key);
  if (known) return known;
  if (cache().size >= CACHE_SIZE) cache().clear();
  const pattern = new Pattern(text, isBytes, flags);
  cache().set(key, pattern);
  return pattern;
}
