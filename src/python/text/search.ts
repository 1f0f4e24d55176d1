/** Finding, splitting and trimming. These serve `bytes` too, held as one character to a byte. */
import { widthAt } from "./code-points.ts";

/** V8's own `split` is slow to start, and repays that only on texts longer than this. */
const LONG = 200;

export type CharacterTest = (code: number) => boolean;

export function countOf(text: string, part: string): number {
  let count = 0;
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + part.length)) count++;
  return count;
}

export function trimStart(text: string, drop: CharacterTest): string {
  let start = 0;
  while (start < text.length && drop(text.codePointAt(start) ?? 0)) start += widthAt(text, start);
  return start === 0 ? text : text.slice(start);
}

export function trimEnd(text: string, drop: CharacterTest): string {
  let end = text.length;
  while (end > 0) {
    const last = end - widthAt(text, end - 2);
    if (!drop(text.codePointAt(last) ?? 0)) break;
    end = last;
  }
  return text.slice(0, end);
}

/** In each splitter, a negative `limit` allows any number of splits. */
export function split(text: string, separator: string, limit: number): string[] {
  if (limit < 0 && text.length > LONG) return text.split(separator);
  const parts: string[] = [];
  let start = 0;
  while (parts.length !== limit) {
    const at = text.indexOf(separator, start);
    if (at < 0) break;
    parts.push(text.slice(start, at));
    start = at + separator.length;
  }
  parts.push(text.slice(start));
  return parts;
}

export function splitFromEnd(text: string, separator: string, limit: number): string[] {
  const parts: string[] = [];
  let end = text.length;
  while (parts.length !== limit && end >= separator.length) {
    const at = text.lastIndexOf(separator, end - separator.length);
    if (at < 0) break;
    parts.push(text.slice(at + separator.length, end));
    end = at;
  }
  parts.push(text.slice(0, end));
  return parts.reverse();
}

export function splitWords(text: string, isSpace: CharacterTest, limit: number): string[] {
  const words: string[] = [];
  for (let at = 0; at < text.length; at++) {
    if (isSpace(text.charCodeAt(at))) continue;
    const start = at;
    if (words.length === limit) at = text.length;
    while (at < text.length && !isSpace(text.charCodeAt(at))) at++;
    words.push(text.slice(start, at));
  }
  return words;
}

export function splitWordsFromEnd(text: string, isSpace: CharacterTest, limit: number): string[] {
  const words: string[] = [];
  let rest = trimEnd(text, isSpace);
  while (rest) {
    const before = words.length === limit ? "" : trimEnd(rest, (code) => !isSpace(code));
    words.push(rest.slice(before.length));
    rest = trimEnd(before, isSpace);
  }
  return words.reverse();
}

/** `lineEnd` is a global expression. */
export function splitLines(text: string, lineEnd: RegExp, keepEnds: boolean): string[] {
  const lines: string[] = [];
  let start = 0;
  for (const { index, 0: ending } of text.matchAll(lineEnd)) {
    lines.push(text.slice(start, keepEnds ? index + ending.length : index));
    start = index + ending.length;
  }
  if (start < text.length) lines.push(text.slice(start));
  return lines;
}
