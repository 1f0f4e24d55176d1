import type { ExprNode, Keyword } from "py-ast";
import { directCall, MethodSite } from "../operations/call-sites.ts";
import { isStarred, type Node, syntaxError } from "../parse/tree.ts";
import type { Frame } from "./frame.ts";
import { enclosingClass } from "./names.ts";
import { namespaceCall } from "./namespaces.ts";

/** A JavaScript array of these values, with each `*iterable` spread out. */
export function itemArray(nodes: readonly ExprNode[], frame: Frame): string {
  const items = nodes.map((node) =>
    node.nodeType === "Starred"
      ? `...${frame.apply("spreadItems", frame.expression(node.value))}`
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

/** A built-in that the program never rebinds, or a method, called without an array of arguments. */
function spreadCall({ func, args }: Node<"Call">, frame: Frame): string | undefined {
  const values = () => args.map((arg) => frame.expression(arg)).join(", ");
  if (func.nodeType === "Attribute") {
    const site = frame.constant(new MethodSite(frame.scope.mangle(func.attr), args.length));
    const self = frame.temporary();
    return `(${site}.select(${self} = ${frame.expression(func.value)})(${self}, ${values()}) ?? null)`;
  }
  if (func.nodeType !== "Name" || frame.scope.resolve(func.id) !== undefined) return undefined;
  const direct = directCall(frame.unit.builtins.get(func.id) ?? null, args.length);
  return direct && `(${frame.constant(direct)}(${values()}) ?? null)`;
}

export function callExpression(node: Node<"Call">, frame: Frame): string {
  const { func, args, keywords } = node;
  const superArguments = implicitSuper(node, frame);
  const isPlain = !superArguments && keywords.length === 0 && !args.some(isStarred);
  const spread = isPlain ? (namespaceCall(node, frame) ?? spreadCall(node, frame)) : undefined;
  if (spread !== undefined) return spread;
  const callee =
    func.nodeType === "Attribute"
      ? frame.apply("findMethod", frame.expression(func.value), frame.identifier(func.attr))
      : frame.expression(func);
  return frame.apply(
    "call",
    callee,
    superArguments ?? itemArray(args, frame),
    keywordMap(keywords, frame),
  );
}
