import { codePointLength, unitOffset } from "../../text/code-points.ts";
import { expandTabs } from "../../text/padding.ts";
import { trimEnd, trimStart } from "../../text/search.ts";
import { isSpace } from "../../text/whitespace.ts";

export interface WrapOptions {
  readonly width: number;
  readonly initialIndent: string;
  readonly subsequentIndent: string;
  readonly expandTabs: boolean;
  readonly tabSize: number;
  readonly replaceWhitespace: boolean;
  readonly fixSentenceEndings: boolean;
  readonly breakLongWords: boolean;
  readonly dropWhitespace: boolean;
  readonly breakOnHyphens: boolean;
  readonly maxLines: number;
  readonly placeholder: string;
}

const WORD = "[\\p{L}\\p{N}_]";
const LETTER = "[\\p{L}\\p{Nl}\\p{No}_]";
const BEFORE_DASH = `[\\p{L}\\p{N}_!"'&.,?]`;
const DASH = `(?<=${BEFORE_DASH})-{2,}(?=${WORD})`;
const AFTER_HYPHEN = `-(?<=${LETTER}{2}-|${LETTER}-${LETTER}-)(?=${LETTER}-?${LETTER})`;
const PLAIN_CHUNK = /[\t-\r ]+|[^\t-\r ]+/g;
/** White space, a dash between words, or a word up to its end or to a hyphen that joins two parts. */
const HYPHENATED_CHUNK = new RegExp(
  `[\\t-\\r ]+|${DASH}|[^\\t-\\r ]+?(?:${AFTER_HYPHEN}|(?=[\\t-\\r ]|$|${DASH}))`,
  "gu",
);

function isBlank(chunk: string | undefined): boolean {
  return chunk !== undefined && trimStart(chunk, isSpace) === "";
}

function chunksOf(source: string, options: WrapOptions): string[] {
  let text = options.expandTabs ? expandTabs(source, options.tabSize) : source;
  if (options.replaceWhitespace) text = text.replace(/[\t-\r]/g, " ");
  const chunks = text.match(options.breakOnHyphens ? HYPHENATED_CHUNK : PLAIN_CHUNK) ?? [];
  if (!options.fixSentenceEndings) return chunks;
  return chunks.map((chunk, index) =>
    chunk === " " && /[a-z][.!?]["']?$/.test(chunks[index - 1] ?? "") ? "  " : chunk,
  );
}

/** Where to cut a word that is longer than a line, given the room that is left. */
function cutOffset(word: string, room: number, options: WrapOptions): number {
  const end = unitOffset(word, room);
  if (!options.breakOnHyphens || end === word.length) return end;
  const hyphen = word.slice(0, end).lastIndexOf("-");
  return hyphen > 0 && /[^-]/.test(word.slice(0, hyphen)) ? hyphen + 1 : end;
}

/** Takes one line's chunks from the end of `pending`. */
function takeLine(pending: string[], width: number, options: WrapOptions): string[] {
  const line: string[] = [];
  let room = width;
  for (let chunk = pending.pop(); chunk !== undefined; chunk = pending.pop()) {
    const length = codePointLength(chunk);
    if (length <= room) {
      line.push(chunk);
      room -= length;
      continue;
    }
    if (length > width && options.breakLongWords) {
      const cut = cutOffset(chunk, width < 1 ? 1 : room, options);
      line.push(chunk.slice(0, cut));
      pending.push(chunk.slice(cut));
    } else (length > width && line.length === 0 ? line : pending).push(chunk);
    break;
  }
  if (options.dropWhitespace && isBlank(line.at(-1))) line.pop();
  return line;
}

/** Ends the text with the placeholder: on this line if a word still fits, else on the one before. */
function truncate(lines: string[], line: string[], indent: string, options: WrapOptions): string[] {
  const fits = (text: string) => codePointLength(text + options.placeholder) <= options.width;
  while (line.length > 0 && (isBlank(line.at(-1)) || !fits(indent + line.join("")))) line.pop();
  if (line.length > 0) return [...lines, indent + line.join("") + options.placeholder];
  const previous = trimEnd(lines.at(-1) ?? "", isSpace);
  if (lines.length > 0 && fits(previous)) return lines.with(-1, previous + options.placeholder);
  return [...lines, indent + trimStart(options.placeholder, isSpace)];
}

export function wrapLines(text: string, options: WrapOptions): string[] {
  const pending = chunksOf(text, options).reverse();
  const lines: string[] = [];
  while (pending.length > 0) {
    const indent = lines.length === 0 ? options.initialIndent : options.subsequentIndent;
    const width = options.width - codePointLength(indent);
    if (options.dropWhitespace && lines.length > 0 && isBlank(pending.at(-1))) pending.pop();
    const line = takeLine(pending, width, options);
    if (line.length === 0) continue;
    const finished =
      pending.length === 0 ||
      (options.dropWhitespace && pending.length === 1 && isBlank(pending[0]));
    const complete = finished && codePointLength(line.join("")) <= width;
    if (lines.length + 1 >= options.maxLines && !complete)
      return truncate(lines, line, indent, options);
    lines.push(indent + line.join(""));
  }
  return lines;
}
