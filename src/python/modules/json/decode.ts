import {
  call,
  defineMethods,
  exceptions,
  intType,
  nativeType,
  nested,
  PyDict,
  type PyException,
  PyList,
  PyTuple,
  toIndex,
  toText,
  type Value,
} from "../../runtime/index.ts";
import { codePointIndex, codePointLength, unitOffset } from "../../text/code-points.ts";
import { float } from "../declare.ts";

export interface DecodeOptions {
  readonly objectHook: Value;
  readonly pairsHook: Value;
  readonly floatHook: Value;
  readonly intHook: Value;
  readonly parseConstant: Value;
  readonly strict: boolean;
}

export const decodeErrorType = nativeType<PyException>(
  "json.decoder.JSONDecodeError",
  exceptions.ValueError,
);

defineMethods(decodeErrorType, {
  "__init__(msg, doc, pos)": (self, msg, doc, pos) => {
    const lines = toText(doc)
      .slice(0, unitOffset(toText(doc), toIndex(pos)))
      .split("\n");
    const [lineno, colno] = [lines.length, codePointLength(lines.at(-1) ?? "") + 1];
    self.attributes = new Map(Object.entries({ msg, doc, pos, lineno, colno }));
    self.args = [`${toText(msg)}: line ${lineno} column ${colno} (char ${pos})`];
  },
});

const NUMBER = /-?(?:0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?/y;
const WORD = /null|true|false|NaN|-?Infinity/y;
const PLAIN_TEXT = /[ !#-[\]-\uffff]*/y;
const LITERALS = new Map<string, Value>(Object.entries({ null: null, true: true, false: false }));
const ESCAPES = new Map(
  Object.entries({ '"': '"', "\\": "\\", "/": "/", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t" }),
);

class Decoder {
  readonly #text: string;
  readonly #options: DecodeOptions;
  #at = 0;

  constructor(text: string, options: DecodeOptions) {
    this.#text = text;
    this.#options = options;
  }

  document(): Value {
    if (this.#text.startsWith("\ufeff"))
      throw this.#error("Unexpected UTF-8 BOM (decode using utf-8-sig)");
    const value = this.#value();
    if (this.#peek() !== "") throw this.#error("Extra data");
    return value;
  }

  #error(message: string, at = this.#at): Value {
    return call(decodeErrorType, [message, this.#text, codePointIndex(this.#text, at)]);
  }

  /** The next character that is not white space. */
  #peek(): string {
    for (; ; this.#at++) {
      const next = this.#text.charAt(this.#at);
      if (next !== " " && next !== "\n" && next !== "\t" && next !== "\r") return next;
    }
  }

  #accept(symbol: string): boolean {
    const found = this.#peek() === symbol;
    if (found) this.#at++;
    return found;
  }

  #take(expression: RegExp): RegExpExecArray | null {
    expression.lastIndex = this.#at;
    const match = expression.exec(this.#text);
    if (match) this.#at = expression.lastIndex;
    return match;
  }

  #value(): Value {
    if (this.#accept('"')) return this.#string();
    if (this.#accept("{")) return nested(() => this.#object());
    if (this.#accept("[")) return nested(() => new PyList(this.#items("]", () => this.#value())));
    const { floatHook, intHook, parseConstant } = this.#options;
    const [digits, fraction, exponent] = this.#take(NUMBER) ?? [];
    if (digits && (fraction || exponent))
      return floatHook ? call(floatHook, [digits]) : float(Number(digits));
    if (digits)
      return !intHook && digits.length < 16
        ? Number(digits) + 0
        : call(intHook ?? intType, [digits]);
    const word = this.#take(WORD)?.[0];
    if (!word) throw this.#error("Expecting value");
    const literal = LITERALS.get(word);
    if (literal !== undefined) return literal;
    return parseConstant ? call(parseConstant, [word]) : float(Number(word));
  }

  #items<Item>(closer: string, read: () => Item): Item[] {
    if (this.#accept(closer)) return [];
    const items = [read()];
    while (!this.#accept(closer)) {
      if (!this.#accept(",")) throw this.#error("Expecting ',' delimiter");
      items.push(read());
    }
    return items;
  }

  #object(): Value {
    const pairs = this.#items("}", () => {
      if (!this.#accept('"'))
        throw this.#error("Expecting property name enclosed in double quotes");
      const key = this.#string();
      if (!this.#accept(":")) throw this.#error("Expecting ':' delimiter");
      return [key, this.#value()] as const;
    });
    const { pairsHook, objectHook } = this.#options;
    if (pairsHook) return call(pairsHook, [new PyList(pairs.map((pair) => new PyTuple(pair)))]);
    return objectHook ? call(objectHook, [PyDict.from(pairs)]) : PyDict.from(pairs);
  }

  #string(): string {
    const start = this.#at - 1;
    let text = "";
    for (;;) {
      text += this.#take(PLAIN_TEXT)?.[0];
      const next = this.#text.charAt(this.#at++);
      if (next === '"') return text;
      if (next === "" || (next === "\\" && this.#at === this.#text.length)) {
        throw this.#error("Unterminated string starting at", start);
      }
      if (next !== "\\" && this.#options.strict)
        throw this.#error("Invalid control character at", this.#at - 1);
      text += next === "\\" ? this.#escape() : next;
    }
  }

  #escape(): string {
    const code = this.#take(/u([\da-fA-F]{4})(?=.)/sy)?.[1];
    if (code) return String.fromCharCode(Number.parseInt(code, 16));
    const letter = this.#text.charAt(this.#at);
    if (letter === "u") throw this.#error("Invalid \\uXXXX escape");
    const character = ESCAPES.get(letter);
    if (!character) throw this.#error("Invalid \\escape", this.#at - 1);
    this.#at++;
    return character;
  }
}

export function decodeJson(text: string, options: DecodeOptions): Value {
  return new Decoder(text, options).document();
}
