/** What `str.isspace` accepts, as the inside of a `RegExp` class. JavaScript's `\s` differs. */
export const WHITESPACE =
  "\\t-\\r\\x1c-\\x20\\x85\\xa0\\u1680\\u2000-\\u200a\\u2028\\u2029\\u202f\\u205f\\u3000";

const SPACE = new RegExp(`[${WHITESPACE}]`);

export function isSpace(code: number): boolean {
  if (code < 0x80) return code <= 0x20 && (code >= 0x1c || (code >= 0x09 && code <= 0x0d));
  return SPACE.test(String.fromCodePoint(code));
}

export function isAsciiSpace(code: number): boolean {
  return code === 0x20 || (code >= 0x09 && code <= 0x0d);
}

/** Where `str.splitlines` splits. */
export const LINE_END = new RegExp(
  ["\\r\\n", "[\\n-\\r\\x1c-\\x1e\\x85\\u2028\\u2029]"].join("|"),
  "g",
);
