/** Case mappings. JavaScript has upper and lower case; title case and folding derive from them. */

import { isAscii, widthAt } from "./code-points.ts";

const CASED = /\p{Cased}/u;
const TITLE_LETTER = /\p{Lt}/u;
const ENDS_CASED = /(?<=\p{Cased}\p{Case_Ignorable}*)Σ(?!\p{Case_Ignorable}*\p{Cased})/uy;
const GEORGIAN = /[\u10d0-\u10ff]/;
const CHEROKEE = /\p{Script=Cherokee}/u;
const IOTA_SUBSCRIPT = "\u0345";

function titleOf(character: string): string {
  if (character < "\x80") return character.toUpperCase();
  if (TITLE_LETTER.test(character) || GEORGIAN.test(character)) return character;
  const digraph = "ǄǆǇǉǊǌǱǳ".indexOf(character);
  if (digraph >= 0) return "ǅǈǋǲ".charAt(digraph >> 1);
  const parts = character.normalize("NFD");
  if (parts.length > 1 && parts.endsWith(IOTA_SUBSCRIPT)) {
    const base = parts.slice(0, -1).normalize().toUpperCase();
    const composed = (base + IOTA_SUBSCRIPT).normalize();
    return composed.length === 1 ? composed : base + IOTA_SUBSCRIPT;
  }
  return character.toUpperCase().replace(/(?<=\p{Cased}).+/u, (rest) => rest.toLowerCase());
}

/** A capital sigma's lower case depends on whether it ends a word. */
function lowerAt(text: string, character: string, offset: number): string {
  ENDS_CASED.lastIndex = offset;
  return character === "Σ" && ENDS_CASED.test(text) ? "ς" : character.toLowerCase();
}

function asciiTitle(text: string): string {
  const caseBit = 0x20;
  let result = "";
  let inWord = false;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    const lower = code | caseBit;
    const isLetter = lower >= 0x61 && lower <= 0x7a;
    result += String.fromCharCode(isLetter ? (inWord ? lower : lower - caseBit) : code);
    inWord = isLetter;
  }
  return result;
}

export function title(text: string): string {
  if (isAscii(text)) return asciiTitle(text);
  let inWord = false;
  return text.replace(/./gsu, (character, offset: number) => {
    const mapped = inWord ? lowerAt(text, character, offset) : titleOf(character);
    inWord = CASED.test(character);
    return mapped;
  });
}

export function capitalize(text: string): string {
  const first = text.slice(0, widthAt(text, 0));
  return titleOf(first) + text.toLowerCase().slice(first.toLowerCase().length);
}

export function swapCase(text: string): string {
  return text.replace(/(\p{Uppercase})|\p{Lowercase}/gu, (character, upper, offset: number) =>
    upper ? lowerAt(text, character, offset) : character.toUpperCase(),
  );
}

export function caseFold(text: string): string {
  return text.toLowerCase().replace(/[^\0-\x7fı]/gu, (character) => {
    const upper = character.toUpperCase();
    return CHEROKEE.test(character) ? upper : upper.toLowerCase();
  });
}
