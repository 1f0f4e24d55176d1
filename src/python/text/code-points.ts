/** Python indexes strings by code point, JavaScript by UTF-16 unit. They agree without surrogates. */

const SURROGATE = /[\ud800-\udfff]/;

export function hasSurrogates(text: string): boolean {
  return SURROGATE.test(text);
}

/** How many units the code point at `offset` takes. */
export function widthAt(text: string, offset: number): 1 | 2 {
  return (text.codePointAt(offset) ?? 0) > 0xffff ? 2 : 1;
}

export function codePointLength(text: string): number {
  return codePointIndex(text, text.length);
}

/** The code-point index of a UTF-16 offset. A negative offset ("not found") passes through. */
export function codePointIndex(text: string, offset: number): number {
  if (offset <= 0 || !hasSurrogates(text)) return offset;
  let index = 0;
  for (let at = 0; at < offset; at += widthAt(text, at)) index++;
  return index;
}

/** The UTF-16 offset of a code-point index, which stops at the end of the text. */
export function unitOffset(text: string, index: number): number {
  if (!hasSurrogates(text)) return Math.min(index, text.length);
  let at = 0;
  for (let left = index; left > 0 && at < text.length; left--) at += widthAt(text, at);
  return at;
}

export function codePointOf(character: string): number {
  return character.codePointAt(0) ?? 0;
}
