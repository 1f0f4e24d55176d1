/** Python counts code points where JavaScript counts UTF-16 units. */

const SURROGATE = /[\ud800-\udfff]/;

// Loops index the same string again and again, so the last long one is remembered.
const LONG = 32;
let lastText = "";
let lastCharacters: string | readonly string[] = "";

/** Something to index by code point: the text itself unless it has surrogates. */
export function characters(text: string): string | readonly string[] {
  if (text.length < LONG) return hasSurrogates(text) ? [...text] : text;
  if (text !== lastText) {
    lastCharacters = SURROGATE.test(text) ? [...text] : text;
    lastText = text;
  }
  return lastCharacters;
}

function hasSurrogates(text: string): boolean {
  for (let at = 0; at < text.length; at++) {
    if ((text.charCodeAt(at) & 0xf800) === 0xd800) return true;
  }
  return false;
}

/** Negative, zero or positive, in code point order. */
export function compareText(left: string, right: string): number {
  const shared = Math.min(left.length, right.length);
  for (let at = 0; at < shared; at++) {
    if (left.charCodeAt(at) !== right.charCodeAt(at)) {
      return (left.codePointAt(at) as number) - (right.codePointAt(at) as number);
    }
  }
  return left.length - right.length;
}
