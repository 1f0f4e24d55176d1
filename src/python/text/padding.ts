import { reserveBytes } from "../runtime/index.ts";
import { codePointLength } from "./code-points.ts";

export type Alignment = "<" | ">" | "^";

export function repeated(text: string, count: number): string {
  if (count <= 0) return "";
  reserveBytes(2 * text.length * count);
  return text.repeat(count);
}

/** Centring puts the odd character on the right, as format specs do. */
export function pad(text: string, width: number, alignment: Alignment, fill = " "): string {
  const missing = width <= 0 ? 0 : width - codePointLength(text);
  if (missing <= 0) return text;
  const before = alignment === "^" ? Math.floor(missing / 2) : alignment === ">" ? missing : 0;
  return repeated(fill, before) + text + repeated(fill, missing - before);
}

/** `str.center` puts the odd character on the left when the width is odd. */
export function center(text: string, width: number, fill: string): string {
  const shifted =
    width % 2 === 1 && codePointLength(text) % 2 === 0 && width > codePointLength(text);
  return pad(shifted ? fill + text : text, width, "^", fill);
}

export function zeroFill(text: string, width: number): string {
  const sign = text[0] === "-" || text[0] === "+" ? text[0] : "";
  return sign + pad(text.slice(sign.length), width - sign.length, ">", "0");
}

export function expandTabs(text: string, size: number): string {
  let total = 0;
  return text.replace(/([^\t\n\r]*)(\t?)/g, (_, cell: string, tab: string) => {
    const spaces = tab && size > 0 ? size - (codePointLength(cell) % size) : 0;
    total += spaces;
    reserveBytes(2 * total);
    return cell + " ".repeat(spaces);
  });
}
