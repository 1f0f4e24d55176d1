/** Displays and comprehensions, and the loop that these share with `for`. */
import type { ExprNode } from "py-ast";
import type { ComprehensionNode, Node } from "../parse/tree.ts";
import { unsupported } from "../runtime/index.ts";
import { itemArray } from "./calls.ts";
import type { Frame } from "./frame.ts";
import { assign } from "./targets.ts";

function isConstant(node: ExprNode): boolean {
  if (node.nodeType === "UnaryOp") return isConstant(node.operand);
  return node.nodeType === "Tuple" ? node.elts.every(isConstant) : node.nodeType === "Constant";
}

/** CPython builds a set of constants from a frozen one, which changes the order of its members. */
export function setDisplay({ elts }: Node<"Set">, frame: Frame): string {
  const items = itemArray(elts, frame);
  if (elts.length <= 2 || !elts.every(isConstant)) return frame.apply("makeSet", items);
  return frame.apply("thawSet", frame.apply("constantSet", items));
}

export function iteratorOf(node: ExprNode, frame: Frame): string {
  const isFolded = node.nodeType === "Set" && node.elts.every(isConstant);
  const source = isFolded
    ? frame.apply("constantSet", itemArray(node.elts, frame))
    : frame.expression(node);
  return frame.apply("iterate", source);
}

export function dictDisplay({ keys, values }: Node<"Dict">, frame: Frame): string {
  const parts = values.flatMap((value, at) => [
    frame.optional(keys[at], "undefined"),
    frame.expression(value),
  ]);
  return frame.apply("makeDict", `[${parts.join(", ")}]`);
}

export function loopOver(iterator: string, target: ExprNode, frame: Frame, body: () => string) {
  const [source, item] = [frame.temporary(), frame.temporary()];
  const advance = `(${frame.setLine(frame.line)}, ${item} = ${source}.next()) !== undefined`;
  return `for (${source} = ${iterator}; ${advance}; ) {\n${assign(target, item, frame)}\n${body()}\n}`;
}

function produce(node: ComprehensionNode, frame: Frame): string {
  if (node.nodeType === "DictComp") {
    return `result.set(${frame.expression(node.key)}, ${frame.expression(node.value)});`;
  }
  const item = frame.expression(node.elt);
  if (node.nodeType === "GeneratorExp") return `yield ${item};`;
  if (node.nodeType === "SetComp") return `result.add(${item});`;
  return `${frame.apply("appendItem", "result", item)};`;
}

function clauses(node: ComprehensionNode, depth: number, frame: Frame): string {
  const clause = node.generators[depth];
  if (clause === undefined) return produce(node, frame);
  if (clause.is_async) throw unsupported("'async for'").at(node.lineno);
  const iterator = depth === 0 ? "source" : iteratorOf(clause.iter, frame);
  return loopOver(iterator, clause.target, frame, () => {
    const filters = clause.ifs.map((test) => `if (!${frame.test(test)}) continue;\n`);
    return filters.join("") + clauses(node, depth + 1, frame);
  });
}

const EMPTY = { ListComp: "makeList", SetComp: "makeSet", DictComp: "makeDict" } as const;

export function comprehension(node: ComprehensionNode, frame: Frame): string {
  const source = iteratorOf(node.generators[0]?.iter as ExprNode, frame);
  const inner = frame.child(node);
  const body = inner.enclose(clauses(node, 0, inner));
  if (node.nodeType === "GeneratorExp") {
    return frame.apply("makeGenerator", `(function* (source) {\n${body}\n})(${source})`);
  }
  const empty = frame.apply(EMPTY[node.nodeType], "[]");
  const code = `(source, result) {\n${body}\nreturn result;\n})(${source}, ${empty})`;
  return inner.scope.isGenerator ? `(yield* (function* ${code})` : `(function ${code}`;
}
