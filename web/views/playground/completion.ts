import type { CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import type { FunctionList } from "../../api/catalog.generated.ts";

const DOTTED_NAME = /[A-Za-z_][\w.]*/;
const FEWEST_LETTERS = 3;

/** Completes whole dotted names, such as `domains.dns.check`. */
export function completeName(
  functions: FunctionList["functions"],
  context: CompletionContext,
): CompletionResult | null {
  const node = syntaxTree(context.state).resolveInner(context.pos, -1);
  if (["String", "Comment"].includes(node.name)) return null;

  // Short variables must not bring up a list, which Enter would then pick from.
  const typed = context.matchBefore(DOTTED_NAME)?.text ?? "";
  if (typed.length < FEWEST_LETTERS && !context.explicit) return null;
  return {
    from: context.pos - typed.length,
    options: functions
      .filter(({ name }) => name.startsWith(typed))
      .map(({ name, signature, summary }) => ({ label: name, info: `${summary}\n\n${signature}` })),
  };
}
