/** `str.format` and `str.format_map`. Fields reach attributes only through Python's own lookup. */
import {
  format,
  getAttribute,
  getItem,
  indexError,
  repr,
  str,
  type Value,
  valueError,
} from "../runtime/index.ts";
import { escapeNonAscii } from "./quoting.ts";
import { joined } from "./shared-methods.ts";

const FIELD_NAME = /(?:\[[^\]]*\]|[^[!:{}])*/y;
const ACCESSOR = /\.([^.[]*)|\[([^\]]*)\]|./gs;

/** Where the brace that closes a field stands, given a position inside the field. */
function closingBrace(template: string, from: number): number {
  let depth = 1;
  for (let at = from; at < template.length; at++) {
    if (template[at] === "{") depth++;
    if (template[at] === "}" && --depth === 0) return at;
  }
  throw valueError(
    template[from] === ":" ? "unmatched '{' in format spec" : "expected '}' before end of string",
  );
}

function converted(value: Value, conversion: string | undefined): Value {
  if (conversion === undefined) return value;
  if (conversion === "s") return str(value);
  if (conversion === "r") return repr(value);
  if (conversion === "a") return escapeNonAscii(repr(value));
  throw valueError(`Unknown conversion specifier ${conversion}`);
}

class BraceFormatter {
  readonly #positional: readonly Value[] | undefined;
  readonly #named: (name: string) => Value;
  #automatic = 0;
  #isManual = false;

  constructor(positional: readonly Value[] | undefined, named: (name: string) => Value) {
    this.#positional = positional;
    this.#named = named;
  }

  render(template: string, depth: number): string {
    const parts: string[] = [];
    const braces = /\{\{|\}\}|[{}]/g;
    let at = 0;
    for (let brace = braces.exec(template); brace; brace = braces.exec(template)) {
      parts.push(template.slice(at, brace.index));
      at = braces.lastIndex;
      if (brace[0].length === 2) parts.push(brace[0].slice(1));
      else if (brace[0] === "}" || at === template.length) {
        throw valueError(`Single '${brace[0]}' encountered in format string`);
      } else {
        FIELD_NAME.lastIndex = at;
        const name = FIELD_NAME.exec(template)?.[0] ?? "";
        const end = closingBrace(template, at + name.length);
        parts.push(this.#field(name, template.slice(at + name.length, end), depth));
        at = braces.lastIndex = end + 1;
      }
    }
    parts.push(template.slice(at));
    return joined(parts, "");
  }

  #field(name: string, tail: string, depth: number): string {
    if (depth > 1) throw valueError("Max string recursion exceeded");
    const [whole, conversion, spec = ""] = /^(?:!(.))?(?::(.*))?$/su.exec(tail) ?? [];
    if (whole === undefined) {
      throw valueError(
        tail.startsWith("!")
          ? "expected ':' after conversion specifier"
          : "unexpected '{' in field name",
      );
    }
    const value = converted(this.#resolve(name), conversion);
    return format(value, spec.includes("{") ? this.render(spec, depth + 1) : spec);
  }

  #resolve(name: string): Value {
    const [first = ""] = name.split(/[.[]/, 1);
    let value = /^\d*$/.test(first) ? this.#byPosition(first) : this.#named(first);
    if (first === name) return value;
    for (const [, attribute, key] of name.slice(first.length).matchAll(ACCESSOR)) {
      if (attribute) value = getAttribute(value, attribute);
      else if (key) value = getItem(value, /^\d{1,15}$/.test(key) ? Number(key) : key);
      else if ((attribute ?? key) === "") throw valueError("Empty attribute in format string");
      else throw valueError("Only '.' or '[' may follow ']' in format field specifier");
    }
    return value;
  }

  #byPosition(digits: string): Value {
    const [automatic, manual] = ["automatic field numbering", "manual field specification"];
    if (digits === "" && this.#isManual)
      throw valueError(`cannot switch from ${manual} to ${automatic}`);
    if (digits !== "" && this.#automatic > 0)
      throw valueError(`cannot switch from ${automatic} to ${manual}`);
    if (!this.#positional) throw valueError("Format string contains positional fields");
    this.#isManual = digits !== "";
    const index = this.#isManual ? Number(digits) : this.#automatic++;
    const value = this.#positional[index];
    if (value === undefined)
      throw indexError(`Replacement index ${index} out of range for positional args tuple`);
    return value;
  }
}

export function braceFormat(
  template: string,
  positional: readonly Value[] | undefined,
  named: (name: string) => Value,
): string {
  return new BraceFormatter(positional, named).render(template, 0);
}
