import { exceptions, pyError, Refusal, state } from "../runtime/index.ts";
import { type ParsedProgram, parseSource } from "./parse.ts";
import { type Node, syntaxError } from "./tree.ts";

/**
 * Reads text that the running program supplies as one expression. A fault that `prepare` or the
 * parser finds in it belongs to the program's current line, and bad syntax can be caught.
 */
export function readExpression<Prepared>(
  text: string,
  prepare: (parsed: ParsedProgram, expression: Node<"Expr">["value"]) => Prepared,
): Prepared {
  try {
    const parsed = parseSource(text.replace(/^[ \t]+/, ""), state.nesting);
    const [only, ...others] = parsed.tree.body;
    if (only?.nodeType !== "Expr" || others.length > 0 || text.trimEnd().endsWith(";")) {
      throw syntaxError("invalid syntax", 1);
    }
    return prepare(parsed, only.value);
  } catch (thrown) {
    if (!(thrown instanceof Refusal)) throw thrown;
    thrown.line = undefined;
    if (thrown.code !== "syntax_error") throw thrown;
    throw pyError(exceptions.SyntaxError, thrown.message);
  }
}
