import type { Keywords, Value } from "../runtime/index.ts";
import { bindParameters } from "../types/parameters.ts";
import { keywordsOf, type Optional } from "./declare.ts";

/**
 * Binds calls of a generated method, such as a dataclass's `__init__`, as a written one's are bound.
 * `defaults` is parallel to `names`, of which those after the first `positional` are keyword-only.
 */
export function methodBinder(
  qualifiedName: string,
  names: readonly string[],
  defaults: readonly Optional[],
  positional = names.length,
): (args: Value[], keywords: Keywords) => Value[] {
  const shape = {
    name: qualifiedName,
    qualifiedName,
    doc: null,
    names: ["self", ...names],
    positionalOnly: 1,
    positional: positional + 1,
    hasRest: false,
    hasRestKeywords: false,
    isGenerator: false,
    isCoroutine: false,
  };
  const fallbacks = [undefined, ...defaults];
  return (args, keywords) =>
    bindParameters(shape, fallbacks, [null, ...args], keywordsOf(keywords)).slice(1);
}
