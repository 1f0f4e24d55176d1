import { unsupported } from "../../runtime/index.ts";
import { codePointOf, widthAt } from "../../text/code-points.ts";
import { PatternError } from "./pattern-tree.ts";

const CONTROL_ESCAPES = new Map(
  Object.entries({ a: 7, b: 8, t: 9, n: 10, v: 11, f: 12, r: 13, "\\": 92 }),
);

/** A cursor over a pattern or a replacement, with the escapes that the two share. */
export class PatternReader {
  readonly text: string;
  at = 0;

  constructor(text: string) {
    this.text = text;
  }

  get done(): boolean {
    return this.at >= this.text.length;
  }

  peek(): string {
    return this.text.slice(this.at, this.at + widthAt(this.text, this.at));
  }

  next(): string {
    const character = this.peek();
    this.at += character.length;
    return character;
  }

  accept(expected: string): boolean {
    const found = this.text.startsWith(expected, this.at);
    if (found) this.at += expected.length;
    return found;
  }

  /** Takes what a sticky expression matches here. */
  take(expression: RegExp): RegExpExecArray | null {
    expression.lastIndex = this.at;
    const match = expression.exec(this.text);
    if (match) this.at = expression.lastIndex;
    return match;
  }

  error(message: string, position = this.at): PatternError {
    return new PatternError(message, position);
  }

  groupName(terminator: string): string {
    const end = this.text.indexOf(terminator, this.at);
    if (this.done || end === this.at) throw this.error("missing group name");
    if (end < 0) throw this.error(`missing ${terminator}, unterminated name`);
    const name = this.text.slice(this.at, end);
    this.at = end + 1;
    return name;
  }

  /** After a backslash: the number of a group, unless the digits are an octal escape. */
  groupNumber(): number | undefined {
    const digits = this.take(/(?![0-7]{3})[1-9]\d?/y);
    return digits ? Number(digits[0]) : undefined;
  }

  /** After a backslash: the code of an octal or control escape. Other letters and digits are faults. */
  simpleEscape(): number | undefined {
    const start = this.at - 1;
    if (this.done) throw this.error("bad escape (end of pattern)", start);
    const octal = this.take(/[0-7]{1,3}/y)?.[0];
    if (octal) {
      const code = Number.parseInt(octal, 8);
      if (code <= 0o377) return code;
      throw this.error(`octal escape value \\${octal} outside of range 0-0o377`, start);
    }
    if (!/[a-zA-Z\d\\]/.test(this.peek())) return undefined;
    const letter = this.next();
    const code = CONTROL_ESCAPES.get(letter);
    if (code === undefined) throw this.error(`bad escape \\${letter}`, start);
    return code;
  }

  /** After a backslash in a pattern: the code point that the escape stands for. */
  characterEscape(): number {
    const start = this.at - 1;
    if (this.peek() === "N") throw unsupported("\\N{...} in a regular expression");
    const hex = this.take(/x[\da-fA-F]{0,2}|u[\da-fA-F]{0,4}|U[\da-fA-F]{0,8}/y)?.[0];
    if (!hex) return this.simpleEscape() ?? codePointOf(this.next());
    if (!/^(x.{2}|u.{4}|U.{8})$/.test(hex)) throw this.error(`incomplete escape \\${hex}`, start);
    const code = Number.parseInt(hex.slice(1), 16);
    if (code > 0x10ffff) throw this.error(`bad escape \\${hex}`, start);
    return code;
  }
}
