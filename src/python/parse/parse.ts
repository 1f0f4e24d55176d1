import { Lexer, type Module, parse } from "py-ast";
import { Refusal } from "../runtime/index.ts";

import { respell } from "./respell.ts";
import { checkTokens } from "./tokens.ts";
import { syntaxError } from "./tree.ts";

export interface ParsedProgram {
  readonly tree: Module;
  readonly lines: readonly string[];
}

const OPENING_FENCE = /^\s*```[\w ]*(?=[\r\n])/;

/** Removes a Markdown fence, leaving every line where it was. */
function unfenced(source: string): string {
  const text = source.trimEnd();
  if (!text.endsWith("```") || !OPENING_FENCE.test(text)) return source;
  return text.slice(0, -3).replace(/```[\w ]*/, "");
}

export function parseProgram(written: string, nesting: number): ParsedProgram {
  return parseSource(unfenced(written.replace(/^\ufeff/, "")), nesting);
}

export function parseSource(written: string, nesting: number): ParsedProgram {
  const source = written.replace(/\r\n?/g, "\n");
  try {
    const tokens = new Lexer(source).tokenize();
    checkTokens(tokens, nesting);
    const readable = respell(source, tokens);
    return { tree: parse(readable), lines: readable.split("\n") };
  } catch (thrown) {
    const isParsersOwn = thrown instanceof Error && !thrown.message.includes("call stack");
    throw isParsersOwn ? fromParser(thrown, source.split("\n").length) : thrown;
  }
}

function fromParser(error: Error, lineCount: number): Refusal {
  const place = / at line (\d+)(?:, column \d+)?/.exec(error.message);
  const line = Math.min(Number(place?.[1] ?? 1), lineCount);
  // py-ast lets JavaScript's own errors through for a few malformed literals.
  if (error.name !== "Error") return syntaxError("invalid literal", line);
  const message = error.message.replace(place?.[0] ?? "", "");
  const type = /indent/i.test(message) ? "IndentationError" : "SyntaxError";
  return new Refusal("syntax_error", type, message).at(line);
}
