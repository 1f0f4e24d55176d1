import { isIdentifier } from "../../text/character-tests.ts";
import { codePointOf } from "../../text/code-points.ts";
import {
  anchorSource,
  categorySource,
  dotSource,
  literalSource,
  rangeSource,
} from "./characters.ts";
import { PatternReader } from "./pattern-reader.ts";
import {
  FLAGS,
  type ParsedPattern,
  PatternError,
  type PatternNode,
  type Width,
  widthOf,
} from "./pattern-tree.ts";

const FLAG_LETTERS = new Map(
  Object.entries({
    a: FLAGS.ASCII,
    i: FLAGS.IGNORECASE,
    m: FLAGS.MULTILINE,
    s: FLAGS.DOTALL,
    u: FLAGS.UNICODE,
    x: FLAGS.VERBOSE,
  }),
);
const QUANTIFIER = /[*+?]|\{(?!\})(\d*)(,?)(\d*)\}/y;
const EMPTY: PatternNode = { kind: "sequence", items: [] };

function flagsOf(letters: string): number {
  return [...letters].reduce((flags, letter) => flags | (FLAG_LETTERS.get(letter) ?? 0), 0);
}

class PatternParser extends PatternReader {
  readonly #names = new Map<string, number>();
  readonly #closed = new Map<number, Width>();
  readonly #conditions: { index: number; at: number }[] = [];
  #groups = 0;
  #flags = 0;

  parse(flags: number): ParsedPattern {
    this.#flags = flags;
    for (let global = this.#globalFlags(); global; global = this.#globalFlags())
      this.#flags |= global;
    const root = this.#choice();
    if (!this.done) throw this.error("unbalanced parenthesis");
    const unknown = this.#conditions.find(({ index }) => index > this.#groups);
    if (unknown) throw this.error(`invalid group reference ${unknown.index}`, unknown.at);
    return { root, flags: this.#flags, names: this.#names, closingOrder: [...this.#closed.keys()] };
  }

  #globalFlags(): number {
    this.#skipComments();
    return flagsOf(this.take(/\(\?([aimsux]+)\)/y)?.[1] ?? "");
  }

  #skipComments(): void {
    const verbose = this.#flags & FLAGS.VERBOSE;
    this.take(verbose ? /(?:[ \t-\r]|#(?:[^\n\\]|\\.)*|\(\?#[^)]*\))*/sy : /(?:\(\?#[^)]*\))*/y);
  }

  #choice(): PatternNode {
    const first = this.#sequence();
    const items = [first];
    while (this.accept("|")) items.push(this.#sequence());
    return items.length === 1 ? first : { kind: "choice", items };
  }

  #sequence(): PatternNode {
    const items: PatternNode[] = [];
    let repeated = false;
    for (this.#skipComments(); !"|)".includes(this.peek()); this.#skipComments()) {
      const quantifier = this.take(QUANTIFIER);
      if (quantifier && repeated) throw this.error("multiple repeat", quantifier.index);
      items.push(quantifier ? this.#repeat(items.pop(), quantifier) : this.#atom());
      repeated = quantifier !== null;
    }
    return { kind: "sequence", items };
  }

  #repeat(body: PatternNode | undefined, quantifier: RegExpExecArray): PatternNode {
    const [symbol, low, comma, high] = quantifier;
    const min = symbol === "+" ? 1 : Number(low ?? 0);
    const max = symbol === "?" ? 1 : Number((comma ? high : low) || Infinity);
    if (max < min) throw this.error("min repeat greater than max repeat", quantifier.index + 1);
    if (!body || body.kind === "anchor") throw this.error("nothing to repeat", quantifier.index);
    if (this.accept("+")) {
      const turn: PatternNode = { kind: "atomic", body };
      return { kind: "atomic", body: { kind: "repeat", min, max, lazy: false, body: turn } };
    }
    return { kind: "repeat", min, max, lazy: this.accept("?"), body };
  }

  #atom(): PatternNode {
    const start = this.at;
    const symbol = this.next();
    if (symbol === "(") return this.#bracketed(start);
    if (symbol === "[") return { kind: "character", source: this.#set(start) };
    if (symbol === ".") return { kind: "character", source: dotSource(this.#flags) };
    if (symbol === "\\") return this.#escape(start);
    const anchor = "^$".includes(symbol) && anchorSource(symbol, this.#flags);
    if (anchor) return { kind: "anchor", source: anchor };
    return { kind: "character", source: literalSource(codePointOf(symbol), this.#flags) };
  }

  #escape(start: number): PatternNode {
    const anchor = anchorSource(this.take(/[AZbB]/y)?.[0] ?? "", this.#flags);
    if (anchor) return { kind: "anchor", source: anchor };
    const group = this.groupNumber();
    if (group === undefined) {
      const source = this.#category() ?? literalSource(this.characterEscape(), this.#flags);
      return { kind: "character", source };
    }
    if (group > this.#groups) throw this.error(`invalid group reference ${group}`, start + 1);
    return this.#reference(group, start);
  }

  #category(): string | undefined {
    return categorySource(this.take(/[dsw]/iy)?.[0] ?? "", this.#flags);
  }

  #reference(index: number, at: number): PatternNode {
    const width = this.#closed.get(index);
    if (!width) throw this.error("cannot refer to an open group", at);
    return { kind: "reference", index, width, flags: this.#flags };
  }

  #set(start: number): string {
    const opening = this.accept("^") ? "[^" : "[";
    let members = "";
    do members += this.#setRange(start);
    while (!this.accept("]"));
    return `${opening}${members}]`;
  }

  #setRange(setStart: number): string {
    const start = this.at;
    const low = this.#setMember(setStart);
    if (!this.take(/-(?!\])/y))
      return typeof low === "string" ? low : rangeSource(low, low, this.#flags);
    const high = this.#setMember(setStart);
    if (typeof low === "string" || typeof high === "string" || high < low) {
      throw this.error(`bad character range ${this.text.slice(start, this.at)}`, start);
    }
    return rangeSource(low, high, this.#flags);
  }

  /** A code point, or a category's source. */
  #setMember(setStart: number): number | string {
    if (this.done) throw this.error("unterminated character set", setStart);
    if (!this.accept("\\")) return codePointOf(this.next());
    return this.#category() ?? this.characterEscape();
  }

  #bracketed(start: number): PatternNode {
    const node = this.accept("?") ? this.#extension(start) : this.#group();
    if (!this.accept(")")) throw this.error("missing ), unterminated subpattern", start);
    return node;
  }

  #group(): PatternNode {
    const index = ++this.#groups;
    const body = this.#choice();
    this.#closed.set(index, widthOf(body));
    return { kind: "group", index, body };
  }

  #extension(start: number): PatternNode {
    if (this.accept("P<")) return this.#namedGroup();
    if (this.accept("P=")) {
      const reference = this.#reference(this.#knownGroup(), start + 4);
      this.at--;
      return reference;
    }
    if (this.accept(">")) return { kind: "atomic", body: this.#choice() };
    if (this.accept("(")) return this.#condition();
    const look = this.take(/(<?)([=!])/y);
    if (look) return this.#look(look[1] === "<", look[2] === "!");
    const scoped = this.take(/([aimsux]*)(?:-([imsx]+))?:/y);
    if (scoped) return this.#withFlags(flagsOf(scoped[1] ?? ""), flagsOf(scoped[2] ?? ""));
    if (this.take(/[aimsux]+\)/y))
      throw this.error("global flags not at the start of the expression", start);
    if (this.accept("#")) throw this.error("missing ), unterminated comment", start);
    if (this.done) throw this.error("unexpected end of pattern");
    throw this.error(`unknown extension ?${this.take(/[P<]?.?/suy)?.[0]}`, start + 1);
  }

  #name(terminator: string): string {
    const start = this.at;
    const name = this.groupName(terminator);
    if (!isIdentifier(name)) throw this.error(`bad character in group name '${name}'`, start);
    return name;
  }

  #namedGroup(): PatternNode {
    const start = this.at;
    const name = this.#name(">");
    const [earlier, index] = [this.#names.get(name), this.#groups + 1];
    if (earlier) {
      throw this.error(
        `redefinition of group name '${name}' as group ${index}; was group ${earlier}`,
        start,
      );
    }
    this.#names.set(name, index);
    return this.#group();
  }

  #knownGroup(): number {
    const start = this.at;
    const name = this.#name(")");
    const index = this.#names.get(name);
    if (!index) throw this.error(`unknown group name '${name}'`, start);
    return index;
  }

  #condition(): PatternNode {
    const { at } = this;
    const index = Number(this.take(/([1-9]\d*)\)/y)?.[1] ?? this.#knownGroup());
    this.#conditions.push({ index, at });
    const items = [this.#sequence(), this.accept("|") ? this.#sequence() : EMPTY] as const;
    if (this.peek() === "|") throw this.error("conditional backref with more than two branches");
    return { kind: "condition", index, items };
  }

  #look(behind: boolean, negated: boolean): PatternNode {
    const body = this.#choice();
    const [min, max] = widthOf(body);
    if (behind && min !== max)
      throw new PatternError("look-behind requires fixed-width pattern", null);
    return { kind: "look", behind, negated, body };
  }

  #withFlags(added: number, removed: number): PatternNode {
    const outer = this.#flags;
    this.#flags = (outer | added) & ~(added & FLAGS.UNICODE ? removed | FLAGS.ASCII : removed);
    const body = this.#choice();
    this.#flags = outer;
    return body;
  }
}

export function parsePattern(source: string, flags: number): ParsedPattern {
  return new PatternParser(source).parse(flags);
}
