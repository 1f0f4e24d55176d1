import { widthAt } from "../../text/code-points.ts";
import { END_OF_TEXT } from "./characters.ts";
import { type ParsedPattern, type PatternNode, widthOf } from "./pattern-tree.ts";

/** `nonempty` is `match` that refuses to match nothing, which follows an empty match in a scan. */
export type MatchMode = "search" | "match" | "fullmatch" | "nonempty";

export interface Found {
  /** Each group's start and end in UTF-16 offsets, one after the other; -1 where it took no part. */
  readonly offsets: readonly number[];
  readonly lastGroup: number | null;
}

export type Matcher = (text: string, start: number, mode: MatchMode) => Found | null;

/** Where a node sits: in a loop, and then whether one turn of that loop might skip it. */
type Place = "once" | "every turn" | "some turns";

/**
 * Whether `RegExp` gives Python's answer. It does not for a reference (which there matches when its
 * group is unset), a group that a loop's turn may skip (there it is cleared), or a loop whose turn
 * may be empty (there that turn is refused). It has no atomic groups or conditions.
 */
export function agreesWithRegExp(node: PatternNode, place: Place = "once"): boolean {
  const optional = place === "once" ? place : "some turns";
  switch (node.kind) {
    case "character":
    case "anchor":
      return true;
    case "sequence":
      return node.items.every((item) => agreesWithRegExp(item, place));
    case "choice":
      return node.items.every((item) => agreesWithRegExp(item, optional));
    case "group":
      return place !== "some turns" && agreesWithRegExp(node.body, place);
    case "look":
      return agreesWithRegExp(node.body, node.behind ? "some turns" : optional);
    case "repeat": {
      if (widthOf(node.body)[0] === 0) return false;
      const inner = node.min === 0 ? optional : place;
      return agreesWithRegExp(node.body, inner === "once" && node.max > 1 ? "every turn" : inner);
    }
    default:
      return false;
  }
}

function sourceOf(node: PatternNode): string {
  switch (node.kind) {
    case "character":
    case "anchor":
      return node.source;
    case "sequence":
      return node.items.map(sourceOf).join("");
    case "choice":
      return `(?:${node.items.map(sourceOf).join("|")})`;
    case "group":
      return `(${sourceOf(node.body)})`;
    case "look":
      return `(?${node.behind ? "<" : ""}${node.negated ? "!" : "="}${sourceOf(node.body)})`;
    case "repeat": {
      const max = node.max === Infinity ? "" : node.max;
      return `(?:${sourceOf(node.body)}){${node.min},${max}}${node.lazy ? "?" : ""}`;
    }
    default:
      throw new Error(`RegExp has no ${node.kind}`);
  }
}

/** Runs a pattern that `agreesWithRegExp`. `RegExp` cannot refuse an empty match; `fallback` can. */
export function nativeMatcher(pattern: ParsedPattern, fallback: Matcher): Matcher {
  const source = sourceOf(pattern.root);
  const expressions = {
    search: new RegExp(source, "dgv"),
    match: new RegExp(source, "dyv"),
    fullmatch: new RegExp(source + END_OF_TEXT, "dyv"),
  };
  const matcher: Matcher = (text, start, mode) => {
    if (mode === "nonempty") return fallback(text, start, mode);
    const expression = expressions[mode];
    expression.lastIndex = start;
    const match = expression.exec(text);
    if (!match?.indices) return null;
    // V8 can find an empty match between the halves of a surrogate pair.
    if (widthAt(text, match.index - 1) === 2) return matcher(text, match.index + 1, mode);
    const offsets: number[] = [];
    for (const span of match.indices) offsets.push(span?.[0] ?? -1, span?.[1] ?? -1);
    const lastGroup = pattern.closingOrder.findLast((group) => match[group] !== undefined);
    return { offsets, lastGroup: lastGroup ?? null };
  };
  return matcher;
}
