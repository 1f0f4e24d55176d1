/** What a terminal would act on, and what would reorder the text around it. */
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

export function printableLine(text: string): string {
  return text.replace(UNPRINTABLE, escaped);
}

/** Keeps line ends and tabs. Valid JSON stays valid, with the same value. */
export function printableText(text: string): string {
  return text
    .replaceAll("\r\n", "\n")
    .replace(UNPRINTABLE, (found) => ("\n\t".includes(found) ? found : escaped(found)));
}
