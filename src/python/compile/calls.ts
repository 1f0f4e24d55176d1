import type { ExprNode, Keyword } from "py-ast";
import { type Node, syntaxError } from "../parse/tree.ts";
import type { Frame } from "./frame.ts";
import { enclosingClass } from "./names.ts";

/** A JavaScript array of these values, with each `*iterable` spread out. */
export function itemArray(nodes: readonly ExprNode[], frame: Frame): string {
  const items = nodes.map((node) =>
    node.nodeType === "Starred"
      ? `...${frame.apply("toArray", frame.expression(node.value))}`
      : frame.expression(node),
  );
  return `[${items.join(", ")}]`;
}

export function keywordMap(keywords: readonly Keyword[], frame: Frame): string {
  if (keywords.length === 0) return "undefined";
  const seen = new Set<string>();
  for (const { arg, value } of keywords) {
    if (arg && seen.has(arg)) throw syntaxError(`keyword argument repeated: ${arg}`, value.lineno);
    if (arg) seen.add(arg);
  }
  const names = frame.constant(keywords.map(({ arg }) => arg ?? null));
  const values = keywords.map(({ value }) => frame.expression(value));
  return frame.apply("gatherKeywords", names, `[${values.join(", ")}]`);
}

/** The two arguments that a bare `super()` stands for. */
function implicitSuper({ func, args }: Node<"Call">, frame: Frame): string | undefined {
  if (func.nodeType !== "Name" || func.id !== "super" || args.length > 0) return undefined;
  const owner = enclosingClass(frame.parent);
  if (!owner || !frame.firstParameter || frame.scope.resolve("super")) return undefined;
  return `[${owner.cell}.contents(), ${frame.firstParameter}]`;
}

export function callExpression(node: Node<"Call">, frame: Frame): string {
  const { func } = node;
  const args = implicitSuper(node, frame) ?? itemArray(node.args, frame);
  const keywords = keywordMap(node.keywords, frame);
  if (func.nodeType !== "Attribute")
    return frame.apply("call", frame.expression(func), args, keywords);
  const self = frame.temporary();
  const owner = `${self} = ${frame.expression(func.value)}`;
  const method = frame.apply("findMethod", owner, frame.identifier(func.attr));
  return `${method}.callOn(${self}, ${args}, ${keywords})`;
}
