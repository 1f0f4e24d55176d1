/** Python indexes strings by code point, JavaScript by UTF-16 unit. They differ at surrogate pairs. */

const PAIRS = /[\ud800-\udbff][\udc00-\udfff]/g;
const NO_PAIRS: readonly number[] = [];

// Loops ask about the same string again and again, so the last long one is remembered.
const LONG = 64;
let remembered = { text: "", pairs: NO_PAIRS };

function findPairs(text: string): readonly number[] {
  if (text.length < LONG ? isAscii(text) : text.search(PAIRS) < 0) return NO_PAIRS;
  return Array.from(text.matchAll(PAIRS), ({ index }) => index);
}

/** The offset of each surrogate pair. */
function pairsIn(text: string): readonly number[] {
  if (text.length < LONG) return findPairs(text);
  if (text !== remembered.text) remembered = { text, pairs: findPairs(text) };
  return remembered.pairs;
}

/** How many pairs lie before `limit`, which counts units if `perPair` is 0 and code points if 1. */
function pairsBefore(text: string, limit: number, perPair: 0 | 1): number {
  const pairs = pairsIn(text);
  let low = 0;
  for (let high = pairs.length; low < high; ) {
    const middle = (low + high) >> 1;
    if ((pairs[middle] as number) - middle * perPair < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function isAscii(text: string): boolean {
  for (let at = 0; at < text.length; at++) if (text.charCodeAt(at) > 0x7f) return false;
  return true;
}

/** How many units the code point at `offset` takes. */
export function widthAt(text: string, offset: number): 1 | 2 {
  const isPair =
    offset >= 0 && offset < text.length && (text.codePointAt(offset) as number) > 0xffff;
  return isPair ? 2 : 1;
}

export function codePointLength(text: string): number {
  return text.length - pairsIn(text).length;
}

/** The code-point index of a UTF-16 offset. A negative offset ("not found") passes through. */
export function codePointIndex(text: string, offset: number): number {
  return offset <= 0 ? offset : offset - pairsBefore(text, offset, 0);
}

/** The UTF-16 offset of a code-point index, which stops at the end of the text. */
export function unitOffset(text: string, index: number): number {
  return Math.min(index + pairsBefore(text, index, 1), text.length);
}

export function codePointOf(character: string): number {
  return character.codePointAt(0) ?? 0;
}
