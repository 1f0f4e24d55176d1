import {
  intToText,
  nested,
  PyDict,
  PyFloat,
  PyList,
  type PyObject,
  PyTuple,
  reserveBytes,
  sortValues,
  strValue,
  typeError,
  typeName,
  unbox,
  type Value,
  valueError,
} from "../../runtime/index.ts";
import { floatRepr } from "../../text/float-digits.ts";
import { hexDigits } from "../../text/quoting.ts";

export interface EncodeOptions {
  readonly skipKeys: boolean;
  readonly ensureAscii: boolean;
  readonly allowNan: boolean;
  readonly sortKeys: boolean;
  readonly indent: string | null;
  readonly itemSeparator: string;
  readonly keySeparator: string;
  /** Gives a stand-in for a value that JSON has no form for. */
  readonly fallback: (value: Value) => Value;
}

class Encoder {
  output = "";
  readonly #options: EncodeOptions;
  readonly #open = new Set<PyObject>();

  constructor(options: EncodeOptions) {
    this.#options = options;
  }

  encode(value: Value, margin: string): void {
    const text = strValue(value);
    const scalar = text === undefined ? this.#scalar(value) : this.#quoted(text);
    if (scalar !== undefined) {
      this.#write(scalar);
      return;
    }
    const container = value as PyObject;
    if (this.#open.has(container)) throw valueError("Circular reference detected");
    this.#open.add(container);
    nested(() => this.#container(container, margin));
    this.#open.delete(container);
  }

  #write(text: string): void {
    reserveBytes(2 * (this.output.length + text.length));
    this.output += text;
  }

  #quoted(text: string): string {
    const json = JSON.stringify(text);
    if (!this.#options.ensureAscii) return json;
    return json.replace(/[\x7f-\uffff]/g, (unit) => `\\u${hexDigits(unit.charCodeAt(0), 4)}`);
  }

  #scalar(boxed: Value): string | undefined {
    const value = unbox(boxed);
    if (typeof value === "bigint") return intToText(value);
    if (value === null || typeof value !== "object") return String(value);
    if (!(value instanceof PyFloat)) return undefined;
    if (Number.isFinite(value.value)) return floatRepr(value.value);
    if (!this.#options.allowNan)
      throw valueError("Out of range float values are not JSON compliant");
    return String(value.value);
  }

  #container(value: PyObject, margin: string): void {
    if (value instanceof PyList || value instanceof PyTuple) {
      this.#members("[]", value.items, margin, (item, inner) => this.encode(item, inner));
    } else if (value instanceof PyDict) {
      this.#members("{}", this.#entries(value), margin, ([key, item], inner) => {
        this.#write(this.#quoted(key) + this.#options.keySeparator);
        this.encode(item, inner);
      });
    } else this.encode(this.#options.fallback(value), margin);
  }

  #entries(dict: PyDict): (readonly [string, Value])[] {
    const keys = [...dict.entries.keys()];
    return (this.#options.sortKeys ? sortValues(keys) : keys).flatMap((key) => {
      const name = this.#scalar(key);
      if (name !== undefined) return [[name, dict.entries.get(key) ?? null] as const];
      if (this.#options.skipKeys) return [];
      throw typeError(`keys must be str, int, float, bool or None, not ${typeName(key)}`);
    });
  }

  #members<Item>(
    brackets: string,
    items: readonly Item[],
    margin: string,
    encode: (item: Item, margin: string) => void,
  ): void {
    const inner = margin + (this.#options.indent ?? "");
    this.#write(brackets.charAt(0));
    for (const [at, item] of items.entries()) {
      this.#write(at > 0 ? this.#options.itemSeparator + inner : inner);
      encode(item, inner);
    }
    this.#write((items.length > 0 ? margin : "") + brackets.charAt(1));
  }
}

export function encodeJson(value: Value, options: EncodeOptions): string {
  const encoder = new Encoder(options);
  encoder.encode(value, options.indent === null ? "" : "\n");
  return encoder.output;
}
