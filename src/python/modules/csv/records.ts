/** Reading and writing single CSV records, by the rules of Python's dialects. */
import {
  call,
  exceptions,
  floatType,
  nativeType,
  pyError,
  type Value,
} from "../../runtime/index.ts";

export const errorType = nativeType("_csv.Error", exceptions.Exception);
export const csvError = (message: string) => pyError(errorType, message);

export const QUOTING = {
  QUOTE_MINIMAL: 0,
  QUOTE_ALL: 1,
  QUOTE_NONNUMERIC: 2,
  QUOTE_NONE: 3,
} as const;

export interface Dialect {
  readonly delimiter: string;
  readonly quotechar: string | null;
  readonly escapechar: string | null;
  readonly doublequote: boolean;
  readonly skipinitialspace: boolean;
  readonly lineterminator: string;
  readonly quoting: number;
  readonly strict: boolean;
}

export interface Field {
  readonly text: string;
  /** Whether `QUOTE_NONNUMERIC` treats it as a number. */
  readonly bare: boolean;
}

type State =
  | "record"
  | "field"
  | "bare"
  | "escape"
  | "escaped newline"
  | "quoted"
  | "quoted escape"
  | "quote"
  | "ended";

const END_OF_LINE = "";
const FIELD_LIMIT = 131_072;

/** Gathers one record, which a quoted newline may spread over several lines. */
export class RecordParser {
  readonly fields: Value[] = [];
  readonly #dialect: Dialect;
  #state: State = "record";
  #text = "";
  #bare = false;

  constructor(dialect: Dialect) {
    this.#dialect = dialect;
  }

  /** Returns whether the line completes the record. */
  feed(line: string): boolean {
    for (const character of line) this.#state = this.#step(character);
    this.#state = this.#step(END_OF_LINE);
    return this.#state === "record";
  }

  /** At the end of the input: returns whether an unfinished record remains to be given. */
  finish(): boolean {
    if (this.#text === "" && this.#state !== "quoted") return false;
    if (this.#dialect.strict) throw csvError("unexpected end of data");
    this.#endField("record");
    return true;
  }

  #step(character: string): State {
    const { delimiter, escapechar, quotechar, quoting, doublequote, strict } = this.#dialect;
    const isQuote = character === quotechar && quoting !== QUOTING.QUOTE_NONE;
    const isNewline = character === "\n" || character === "\r";
    const state = this.#state;
    if (state === "escape")
      return this.#add(character || "\n", isNewline ? "escaped newline" : "bare");
    if (state === "quoted escape") return this.#add(character || "\n", "quoted");
    if (state === "quoted") {
      if (character === escapechar) return "quoted escape";
      if (isQuote) return doublequote ? "quote" : "bare";
      return this.#add(character, "quoted");
    }
    if (character === END_OF_LINE && state === "escaped newline") return state;
    if (isNewline || character === END_OF_LINE) {
      const next = isNewline ? "ended" : "record";
      return state === "record" || state === "ended" ? next : this.#endField(next);
    }
    if (state === "ended") {
      throw csvError(
        "new-line character seen in unquoted field - do you need to open the file with newline=''?",
      );
    }
    const starting = state === "record" || state === "field";
    if (isQuote && starting) return "quoted";
    if (isQuote && state === "quote") return this.#add(character, "quoted");
    if (character === escapechar && state !== "quote") return "escape";
    if (character === " " && starting && this.#dialect.skipinitialspace) return "field";
    if (character === delimiter) return this.#endField("field");
    if (state === "quote" && strict) throw csvError(`'${delimiter}' expected after '${quotechar}'`);
    this.#bare ||= starting;
    return this.#add(character, state === "escaped newline" ? state : "bare");
  }

  #add(character: string, next: State): State {
    this.#text += character;
    if (this.#text.length > FIELD_LIMIT)
      throw csvError(`field larger than field limit (${FIELD_LIMIT})`);
    return next;
  }

  #endField(next: State): State {
    const isNumber = this.#bare && this.#dialect.quoting === QUOTING.QUOTE_NONNUMERIC;
    this.fields.push(isNumber ? call(floatType, [this.#text]) : this.#text);
    this.#text = "";
    this.#bare = false;
    return next;
  }
}

function formatField({ text, bare }: Field, dialect: Dialect): string {
  const { delimiter, quotechar, escapechar, quoting } = dialect;
  const specials = [delimiter, quotechar, escapechar, ...dialect.lineterminator];
  let quoted = quoting === QUOTING.QUOTE_ALL || (quoting === QUOTING.QUOTE_NONNUMERIC && !bare);
  let body = "";
  for (const character of text) {
    if (specials.includes(character)) {
      const isQuote = character === quotechar;
      if (
        quoting === QUOTING.QUOTE_NONE ||
        (isQuote ? !dialect.doublequote : character === escapechar)
      ) {
        if (escapechar === null) throw csvError("need to escape, but no escapechar set");
        body += escapechar;
      } else {
        quoted = true;
        if (isQuote) body += character;
      }
    }
    body += character;
  }
  return quoted ? quotechar + body + quotechar : body;
}

export function formatRecord(fields: readonly Field[], dialect: Dialect): string {
  const line = fields.map((field) => formatField(field, dialect)).join(dialect.delimiter);
  if (line !== "" || fields.length === 0) return line + dialect.lineterminator;
  if (dialect.quoting === QUOTING.QUOTE_NONE)
    throw csvError("single empty field record must be quoted");
  return `${dialect.quotechar}${dialect.quotechar}${dialect.lineterminator}`;
}
