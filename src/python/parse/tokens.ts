/** What py-ast would accept or misread, found among the tokens before it parses them. */

import { type Lexer, TokenType } from "py-ast";
import { Refusal } from "../runtime/index.ts";
import { BracketContents } from "./comprehensions.ts";

import { syntaxError } from "./tree.ts";

export type Token = ReturnType<Lexer["tokenize"]>[number];

export const OPENERS = new Set([
  TokenType.LPAR,
  TokenType.LSQB,
  TokenType.LBRACE,
  TokenType.INDENT,
]);
export const CLOSERS = new Set([
  TokenType.RPAR,
  TokenType.RSQB,
  TokenType.RBRACE,
  TokenType.DEDENT,
]);
const ESCAPE = /\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|N\{[^}]*\}|.)/gs;

export function tooDeep(message: string): Refusal {
  return new Refusal("limit_exceeded", "SyntaxError", message);
}

export function prefixOf(literal: string): string {
  return literal.slice(0, literal.search(/['"]/)).toLowerCase();
}

export function checkTokens(tokens: readonly Token[], nesting: number): void {
  const open: Token[] = [];
  const contents = new Map<Token | undefined, BracketContents>();
  let previous: Token | undefined;
  for (const token of tokens) {
    if (token.type === TokenType.STRING) {
      checkString(token, previous);
    } else if (OPENERS.has(token.type)) {
      if (token.type !== TokenType.INDENT) contents.set(token, new BracketContents());
      if (open.push(token) > nesting) {
        throw tooDeep(`the source passes the nesting limit of ${nesting}`).at(token.lineno);
      }
    } else if (CLOSERS.has(token.type)) {
      checkPair(open.pop(), token);
    } else {
      contents.get(open.at(-1))?.add(token);
    }
    previous = token;
  }
  checkClosed(open.at(-1));
}

function checkClosed(opener: Token | undefined): void {
  if (opener === undefined || opener.type === TokenType.INDENT) return;
  throw syntaxError(`'${opener.value}' was never closed`, opener.lineno);
}

function checkPair(opener: Token | undefined, closer: Token): void {
  if (closer.type === TokenType.DEDENT) {
    checkClosed(opener);
  } else if (opener === undefined || opener.type === TokenType.INDENT) {
    throw syntaxError(`unmatched '${closer.value}'`, closer.lineno);
  } else if (!["()", "[]", "{}"].includes(opener.value + closer.value)) {
    throw syntaxError(
      `closing parenthesis '${closer.value}' does not match opening parenthesis '${opener.value}'`,
      closer.lineno,
    );
  }
}

function checkString({ value, lineno }: Token, previous: Token | undefined): void {
  const prefix = prefixOf(value);
  const isBytes = prefix.includes("b");
  if (previous?.type === TokenType.STRING && prefixOf(previous.value).includes("b") !== isBytes) {
    throw syntaxError("cannot mix bytes and nonbytes literals", lineno);
  }
  if (isBytes && /[^\0-\x7f]/.test(value)) {
    throw syntaxError("bytes can only contain ASCII literal characters", lineno);
  }
  if (prefix.includes("r") || !value.includes("\\")) return;
  for (const [sequence] of value.matchAll(ESCAPE)) {
    if (sequence === "\\x" || (!isBytes && /^\\[uUN]$/.test(sequence))) {
      throw syntaxError(`truncated ${sequence} escape`, lineno, "Use a raw string: r'...'.");
    }
  }
}
