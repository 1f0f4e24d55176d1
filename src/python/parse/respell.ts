/** Rewrites valid Python that py-ast misreads into a spelling that it reads, on the same lines. */
import { TokenType } from "py-ast";
import { unsupported } from "../runtime/index.ts";

import { codePointNamed } from "./character-names.ts";
import { CLOSERS, OPENERS, prefixOf, type Token } from "./tokens.ts";

interface Edit {
  readonly token: Token;
  readonly text: string;
}

const ESCAPE = /\\(?:N\{([^}]*)\}|([4-7][0-7]{2})|(?:x|u00)7[bdBD]|.)/gs;

function respellEscapes({ value, lineno }: Token): string {
  if (!value.includes("\\") || /[rb]/.test(prefixOf(value))) return value;
  return value.replace(ESCAPE, (sequence, name?: string, octal?: string) => {
    const isBrace = /^\\[xu]/.test(sequence) && sequence.length > 2 && prefixOf(value) === "f";
    if (name === undefined && octal === undefined && !isBrace) return sequence;
    const code = octal === undefined ? codePointNamed(name ?? "") : Number(`0o${octal}`);
    if (code !== undefined) return `\\U${code.toString(16).padStart(8, "0")}`;
    const hint = "Write the character itself, or its \\u escape.";
    throw unsupported(`the escape ${sequence}`, hint).at(lineno);
  });
}

/** The tokens outside brackets, from a statement's first to the colon, `=` or line end after it. */
function headerAt(tokens: readonly Token[], start: number): Token[] {
  const header: Token[] = [];
  let depth = 0;
  for (let token = tokens[start], at = start; token !== undefined; token = tokens[++at]) {
    if (depth === 0) header.push(token);
    if (OPENERS.has(token.type)) depth++;
    if (CLOSERS.has(token.type)) depth--;
    if (depth === 0 && HEADER_ENDS.has(token.type)) break;
  }
  return header;
}

const HEADER_ENDS = new Set([
  TokenType.COLON,
  TokenType.EQUAL,
  TokenType.NEWLINE,
  TokenType.LAMBDA,
  TokenType.SEMI,
]);
const LINE_STARTS = new Set([TokenType.NEWLINE, TokenType.INDENT, TokenType.DEDENT]);

/** Puts brackets round the bare tuple in `match a, b:`, `case a, b:` and `for x in a, b,:`. */
function bracketTuple(header: readonly Token[]): Edit[] {
  const keyword = header[0]?.value;
  const opening = keyword === "for" ? header.find(({ type }) => type === TokenType.IN) : header[0];
  const guard = keyword === "case" ? header.find(({ type }) => type === TokenType.IF) : undefined;
  const closing = guard ?? header.at(-1);
  if (!opening || !closing || header.at(-1)?.type !== TokenType.COLON) return [];
  const inside = header.slice(header.indexOf(opening), header.indexOf(closing));
  if (!inside.some(({ type }) => type === TokenType.COMMA)) return [];
  return [
    { token: opening, text: `${opening.value} (` },
    { token: closing, text: `) ${closing.value}` },
  ];
}

/** Drops the last comma of `del a, b,`. */
function trailingComma(header: readonly Token[]): Edit[] {
  const last = header.findLast(
    ({ type }) =>
      type !== TokenType.NEWLINE && type !== TokenType.COMMENT && type !== TokenType.EOF,
  );
  return last?.type === TokenType.COMMA ? [{ token: last, text: "" }] : [];
}

function editsAt(tokens: readonly Token[], at: number): Edit[] {
  const token = tokens[at] as Token;
  const startsLine = LINE_STARTS.has(tokens[at - 1]?.type ?? TokenType.NEWLINE);
  if (startsLine && /^(?:match|case|for)$/.test(token.value))
    return bracketTuple(headerAt(tokens, at));
  if (token.type === TokenType.DEL) return trailingComma(headerAt(tokens, at));
  let text = token.value;
  if (token.type === TokenType.STRING) text = respellEscapes(token);
  if (token.type === TokenType.NAME && /\W/.test(text)) text = text.normalize("NFKC");
  return text === token.value ? [] : [{ token, text }];
}

export function respell(source: string, tokens: readonly Token[]): string {
  const edits: Edit[] = [];
  for (let at = 0; at < tokens.length; at++) edits.push(...editsAt(tokens, at));
  if (edits.length === 0) return source;
  // Columns count UTF-8 bytes.
  const bytes = Buffer.from(source);
  const lineStarts = [
    0,
    ...Array.from(bytes.toString("latin1").matchAll(/\n/g), ({ index }) => index + 1),
  ];
  const offsetOf = ({ token }: Edit) => (lineStarts[token.lineno - 1] ?? 0) + token.col_offset;
  let result = "";
  let copied = 0;
  for (const edit of edits.sort((first, second) => offsetOf(first) - offsetOf(second))) {
    result += bytes.toString("utf8", copied, offsetOf(edit)) + edit.text;
    copied = offsetOf(edit) + Buffer.byteLength(edit.token.value);
  }
  return result + bytes.toString("utf8", copied);
}
