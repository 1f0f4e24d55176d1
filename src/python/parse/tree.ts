import type { ASTNodeUnion, ExprNode, StmtNode } from "py-ast";
import { Refusal } from "../runtime/index.ts";

export type Node<Kind extends ASTNodeUnion["nodeType"] = ASTNodeUnion["nodeType"]> = Extract<
  ASTNodeUnion,
  { nodeType: Kind }
>;

export type Pattern = Node<"MatchCase">["pattern"];
export type FunctionNode = Node<"FunctionDef" | "AsyncFunctionDef" | "Lambda">;
export type ComprehensionNode = Node<"ListComp" | "SetComp" | "DictComp" | "GeneratorExp">;

export function syntaxError(message: string, line: number, hint?: string): Refusal {
  return new Refusal("syntax_error", "SyntaxError", message, hint).at(line);
}

/** Visits a node's direct children. py-ast's own walker is several times slower. */
export function forEachChild(node: Node, visit: (child: Node) => void): void {
  for (const field of Object.values(node)) {
    if (typeof field !== "object" || field === null) continue;
    if (!Array.isArray(field)) {
      if ("nodeType" in field) visit(field);
      continue;
    }
    for (const item of field) if (typeof item === "object" && item !== null) visit(item);
  }
}

/** The parts of `a.b.c`, or nothing for any other kind of expression. */
export function dottedPath(node: ExprNode): string[] | undefined {
  if (node.nodeType === "Name") return [node.id];
  if (node.nodeType !== "Attribute") return undefined;
  const path = dottedPath(node.value);
  path?.push(node.attr);
  return path;
}

export function docstringOf(body: readonly StmtNode[]): string | null {
  const [first] = body;
  if (first?.nodeType !== "Expr" || first.value.nodeType !== "Constant") return null;
  const { value, quote_style: quotes } = first.value;
  return typeof value === "string" && quotes !== undefined ? value : null;
}

export function isStarred(node: ExprNode): boolean {
  return node.nodeType === "Starred";
}
