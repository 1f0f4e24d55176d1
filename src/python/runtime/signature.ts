import { typeError, unsupported } from "./errors.ts";
import type { Keywords, Value } from "./values.ts";

type Parameter<Text> = Text extends "" | "/" | "*"
  ? []
  : Text extends `**${string}`
    ? [Keywords]
    : Text extends `*${string}`
      ? [Value[]]
      : Text extends `${string}?`
        ? [Value | undefined]
        : [Value];

type ParameterList<Text> = Text extends `${infer Head}, ${infer Tail}`
  ? [...Parameter<Head>, ...ParameterList<Tail>]
  : Parameter<Text>;

/** What the implementation of a header such as `"split(sep?, maxsplit?)"` receives. */
export type ArgumentsOf<Header> = Header extends `${string}(${infer Text})`
  ? ParameterList<Text>
  : never;

export type Bound = Value | Value[] | Keywords | undefined;

export const NO_KEYWORDS: Keywords = new Map();

/**
 * A native function's header, in Python's notation with `?` for "optional" and `!` for an optional
 * parameter of CPython's that is refused:
 * `"sorted(iterable, /, *, key?, reverse?)"`, `"format(*args, **kwargs)"`.
 */
export class Signature {
  readonly name: string;
  /** One for each argument of the implementation, `*args` and `**kwargs` included. */
  private readonly names: string[] = [];
  private readonly required: number[] = [];
  private readonly refused: number[] = [];
  private readonly positionalOnly: number = 0;
  private readonly positional: number;
  private readonly rest: number = -1;
  private readonly restKeywords: number = -1;
  private readonly fewest: number;
  private readonly most: number;

  /** The name in errors, such as `list.append`. */
  private readonly label: string;

  constructor(header: string, owner?: string) {
    const open = header.indexOf("(");
    this.name = header.slice(0, open);
    this.label = owner === undefined ? this.name : `${owner}.${this.name}`;
    let positional: number | undefined;
    for (const part of header.slice(open + 1, -1).split(", ")) {
      const at = this.names.length;
      if (part === "/") this.positionalOnly = at;
      if (part.startsWith("*")) positional ??= at;
      if (part === "" || part === "/" || part === "*") continue;
      if (part.startsWith("**")) this.restKeywords = at;
      else if (part.startsWith("*")) this.rest = at;
      else if (part.endsWith("!")) this.refused.push(at);
      else if (!part.endsWith("?")) this.required.push(at);
      this.names.push(part.replace(/[?!]/, ""));
    }
    this.positional = positional ?? this.names.length;
    this.most = Math.min(this.positional, ...this.refused);
    const collects = this.rest >= 0 || this.restKeywords >= 0;
    this.fewest = collects ? Number.POSITIVE_INFINITY : (this.required.at(-1) ?? -1) + 1;
  }

  /** Whether this many positional arguments can be passed on just as they are. */
  fits(count: number): boolean {
    return count >= this.fewest && count <= this.most;
  }

  bind(args: Value[], keywords: Keywords | undefined): Bound[] {
    const count = args.length;
    if (keywords === undefined && this.fits(count)) return args;
    if (count > this.positional && this.rest < 0) throw this.wrongCount(count);
    const bound: Bound[] = args.slice(0, this.positional);
    if (this.rest >= 0) bound[this.rest] = args.slice(this.positional);
    const extra = keywords === undefined ? NO_KEYWORDS : this.bindKeywords(bound, keywords);
    if (this.restKeywords >= 0) bound[this.restKeywords] = extra;
    for (const at of this.required) {
      if (bound[at] !== undefined) continue;
      if (at < this.positionalOnly) throw this.wrongCount(count);
      const name = this.names[at];
      throw typeError(`${this.name}() missing required argument '${name}' (pos ${at + 1})`);
    }
    const refused = this.refused.find((at) => bound[at] !== undefined);
    if (refused === undefined) return bound;
    throw unsupported(`the argument '${this.names[refused]}' of ${this.label}()`);
  }

  private bindKeywords(bound: Bound[], keywords: Keywords): Keywords {
    const extra = new Map<string, Value>();
    for (const [name, value] of keywords) {
      const at = this.names.indexOf(name, this.positionalOnly);
      if (at >= 0 && at !== this.rest && at !== this.restKeywords) {
        if (bound[at] !== undefined) {
          throw typeError(
            `argument for ${this.name}() given by name ('${name}') and position (${at + 1})`,
          );
        }
        bound[at] = value;
      } else if (this.restKeywords >= 0) {
        extra.set(name, value);
      } else if (this.names.length === this.positionalOnly) {
        throw typeError(`${this.label}() takes no keyword arguments`);
      } else {
        throw typeError(`'${name}' is an invalid keyword argument for ${this.name}()`);
      }
    }
    return extra;
  }

  private wrongCount(given: number) {
    const most = this.positional;
    const least = this.required.filter((at) => at < most).length;
    const isExact = least === most && this.rest < 0;
    if (isExact && most <= 1) {
      const takes = most === 0 ? "no arguments" : "exactly one argument";
      return typeError(`${this.label}() takes ${takes} (${given} given)`);
    }
    const [bound, count] = given < least ? ["at least ", least] : ["at most ", most];
    const expected = `${isExact ? "" : bound}${count} argument${count === 1 ? "" : "s"}`;
    if (this.positionalOnly === 0)
      return typeError(`${this.name}() takes ${expected} (${given} given)`);
    return typeError(`${this.name} expected ${expected}, got ${given}`);
  }
}
