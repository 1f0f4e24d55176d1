import { UNPRINTABLE } from "./character-tests.ts";
import { codePointOf } from "./code-points.ts";

const SHORT_ESCAPES = new Map(
  Object.entries({ "\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t" }),
);
const STR_SPECIALS = new RegExp(`\\\\|${UNPRINTABLE.source}`, "gu");

export function hexDigits(code: number, width: number): string {
  return code.toString(16).padStart(width, "0");
}

export function backslashEscape(character: string): string {
  const code = codePointOf(character);
  if (code <= 0xff) return `\\x${hexDigits(code, 2)}`;
  return code <= 0xffff ? `\\u${hexDigits(code, 4)}` : `\\U${hexDigits(code, 8)}`;
}

function quoted(text: string, specials: RegExp): string {
  const body = text.replace(
    specials,
    (special) => SHORT_ESCAPES.get(special) ?? backslashEscape(special),
  );
  if (text.includes("'") && !text.includes('"')) return `"${body}"`;
  return `'${body.replaceAll("'", "\\'")}'`;
}

export function strRepr(text: string): string {
  return quoted(text, STR_SPECIALS);
}

/** `text` holds one character to a byte. */
export function bytesRepr(text: string): string {
  return `b${quoted(text, /\\|[^ -~]/g)}`;
}

/** What `ascii()` does to a repr. */
export function escapeNonAscii(text: string): string {
  return text.replace(/[\x80-\u{10ffff}]/gu, backslashEscape);
}
