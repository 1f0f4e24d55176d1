/** `def`, `lambda` and `class`. */
import type { ExprNode } from "py-ast";
import { parametersOf } from "../check/resolve.ts";
import { docstringOf, type FunctionNode, type Node, syntaxError } from "../parse/tree.ts";
import type { FunctionShape } from "../types/parameters.ts";
import { itemArray, keywordMap } from "./calls.ts";
import type { Frame } from "./frame.ts";
import { storeName } from "./names.ts";

function shapeOf(node: FunctionNode, { scope }: Frame): FunctionShape {
  const { posonlyargs, args, kwonlyargs, vararg, kwarg } = node.args;
  return {
    name: scope.name,
    qualifiedName: scope.qualifiedName,
    doc: node.nodeType === "Lambda" ? null : docstringOf(node.body),
    names: [...posonlyargs, ...args, ...kwonlyargs].map(({ arg }) => scope.mangle(arg)),
    positionalOnly: posonlyargs.length,
    positional: posonlyargs.length + args.length,
    hasRest: Boolean(vararg),
    hasRestKeywords: Boolean(kwarg),
    isGenerator: scope.isGenerator,
    isCoroutine: scope.isCoroutine,
  };
}

export function functionValue(node: FunctionNode, frame: Frame): string {
  const inner = frame.child(node);
  const shape = shapeOf(node, inner);
  const defaults = [
    ...new Array<null>(shape.positional - node.args.defaults.length).fill(null),
    ...node.args.defaults,
    ...node.args.kw_defaults,
  ].map((value) => frame.optional(value, "undefined"));
  const parameters = parametersOf(node.args).map(({ arg }) => `v${inner.scope.resolve(arg)?.slot}`);
  if (shape.positional > 0) inner.firstParameter = parameters[0];
  const receive = parameters.map((name, at) => `${name} = args[${at}];`).join(" ");
  const body =
    node.nodeType === "Lambda"
      ? `${inner.setLine(node.lineno)}; return ${inner.expression(node.body)};`
      : `${inner.block(node.body)}\nreturn null;`;
  const keyword = shape.isGenerator ? "function*" : "function";
  const code = `(${keyword} (args) {\n${inner.enclose(`${receive}\n${body}`)}\n})`;
  return frame.apply("makeFunction", frame.constant(shape), `[${defaults.join(", ")}]`, code);
}

function classValue(node: Node<"ClassDef">, frame: Frame): string {
  const [bases, keywords] = [itemArray(node.bases, frame), keywordMap(node.keywords, frame)];
  const inner = frame.child(node);
  const [namespace, cell] = [frame.uniqueName(), frame.uniqueName()];
  inner.classNames = { namespace, cell };
  const body = `(${namespace}, ${cell}) => {\n${inner.enclose(inner.block(node.body))}\n}`;
  const heading = frame.constant({
    name: node.name,
    qualifiedName: inner.scope.qualifiedName,
    doc: docstringOf(node.body),
  });
  return frame.apply("buildClass", heading, bases, keywords, body);
}

function decorate(decorators: readonly ExprNode[], value: string, frame: Frame): string {
  return decorators.reduceRight(
    (inner, decorator) => frame.apply("call", frame.expression(decorator), `[${inner}]`),
    value,
  );
}

export function definition(
  node: Node<"FunctionDef" | "AsyncFunctionDef" | "ClassDef">,
  frame: Frame,
): string {
  if (node.type_params.length > 0) {
    throw syntaxError("type parameters need Python 3.12; this is 3.11", node.lineno);
  }
  const value = node.nodeType === "ClassDef" ? classValue(node, frame) : functionValue(node, frame);
  return `${storeName(node.name, decorate(node.decorator_list, value, frame), frame)};`;
}
