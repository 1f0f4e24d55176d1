import { callSpecial } from "./calls.ts";
import { typeError, valueError } from "./errors.ts";
import { nested } from "./run-state.ts";
import { type Int, type PyObject, strValue, typeName, type Value } from "./values.ts";

export const MAX_INT_DIGITS = 4300;
const TOO_MANY_DIGITS = 10n ** BigInt(MAX_INT_DIGITS);

/** Decimal digits, within CPython's limit on their number. */
export function intToText(int: Int): string {
  if (typeof int === "bigint" && (int >= TOO_MANY_DIGITS || int <= -TOO_MANY_DIGITS)) {
    throw valueError(
      `Exceeds the limit (${MAX_INT_DIGITS} digits) for integer string conversion; use sys.set_int_max_str_digits() to increase the limit`,
    );
  }
  return String(int);
}

function textFrom(value: Value, method: string, args: Value[]): string {
  const result = callSpecial(value, method, args) ?? null;
  const text = strValue(result);
  if (text !== undefined) return text;
  throw typeError(`${method} returned non-string (type ${typeName(result)})`);
}

export function repr(value: Value): string {
  return typeof value === "number" ? String(value) : textFrom(value, "__repr__", []);
}

export function str(value: Value): string {
  if (typeof value === "string") return value;
  return typeof value === "number" ? String(value) : textFrom(value, "__str__", []);
}

/** Python's `format`. */
export function format(value: Value, spec: string): string {
  if (spec === "" && typeof value !== "object") return str(value);
  return textFrom(value, "__format__", [spec]);
}

const beingShown = new Set<PyObject>();

/** Shows a container, or `placeholder` if it is met inside itself. */
export function reprOnce(container: PyObject, placeholder: string, show: () => string): string {
  if (beingShown.has(container)) return placeholder;
  beingShown.add(container);
  try {
    return nested(show);
  } finally {
    beingShown.delete(container);
  }
}
