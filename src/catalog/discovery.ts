import type { Caller } from "../access/caller.ts";
import { unknownFunction } from "./catalog.ts";
import type { CatalogFunction } from "./declare.ts";
import { type Explanation, explain } from "./explain.ts";
import type { Runtime } from "./runtime.ts";

const MOST_SEARCH_WORDS = 20;

export type Summary = Pick<Explanation, "name" | "signature" | "summary">;

/** What the caller may use; with a query, those that match the most of its words. */
export async function listFunctions(
  { catalog, store }: Runtime,
  caller: Caller,
  query?: string | null,
): Promise<{ functions: Summary[] }> {
  const usable = await catalog.usableBy(store.reader, caller);
  const functions = bestMatches(usable, query ?? "")
    .map(explain)
    .map(({ name, signature, summary }) => ({ name, signature, summary }));
  return { functions };
}

export async function explainFunctions(
  { catalog, store }: Runtime,
  caller: Caller,
  names: readonly string[],
): Promise<Explanation[]> {
  const usable = await catalog.usableBy(store.reader, caller);
  return names.map((name) => {
    const fn = usable.find((candidate) => candidate.name === name);
    if (!fn) throw unknownFunction(name, usable);
    return explain(fn);
  });
}

function bestMatches(functions: CatalogFunction[], query: string): CatalogFunction[] {
  const words = query.toLowerCase().split(/\s+/, MOST_SEARCH_WORDS).filter(Boolean);
  if (words.length === 0) return functions;
  const scored = functions.map((fn) => {
    const text = `${fn.name} ${fn.summary}`.toLowerCase();
    return { fn, score: words.filter((word) => text.includes(word)).length };
  });
  const best = Math.max(1, ...scored.map(({ score }) => score));
  return scored.filter(({ score }) => score === best).map(({ fn }) => fn);
}
