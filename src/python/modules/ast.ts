import { readExpression } from "../parse/expression.ts";
import { Literals } from "../parse/literals.ts";
import type { Node } from "../parse/tree.ts";
import {
  binary,
  nativeFunctions,
  PyDict,
  PyFloat,
  PyList,
  PySet,
  PyTuple,
  toText,
  unary,
  type Value,
  valueError,
} from "../runtime/index.ts";
import { PyComplex } from "../types/complex.ts";
import type { Members } from "./declare.ts";

const malformed = () => valueError("malformed node or string");

const SIGNS: Record<string, "+" | "-"> = { UAdd: "+", USub: "-", Add: "+", Sub: "-" };

function signedNumber(node: Node, literals: Literals): Value {
  const sign = node.nodeType === "UnaryOp" ? SIGNS[node.op.nodeType] : undefined;
  const digits = sign && node.nodeType === "UnaryOp" ? node.operand : node;
  const value = digits.nodeType === "Constant" ? literals.read(digits) : null;
  const isInt = typeof value === "number" || typeof value === "bigint";
  if (!(isInt || value instanceof PyFloat || value instanceof PyComplex)) throw malformed();
  return sign ? unary(sign, value) : value;
}

function complexNumber({ left, op, right }: Node<"BinOp">, literals: Literals): Value {
  const sign = SIGNS[op.nodeType];
  const real = signedNumber(left, literals);
  const imaginary = right.nodeType === "Constant" ? literals.read(right) : null;
  if (!sign || real instanceof PyComplex || !(imaginary instanceof PyComplex)) throw malformed();
  return binary(sign, real, imaginary);
}

function literal(node: Node | null | undefined, literals: Literals): Value {
  const read = (part: Node | null | undefined) => literal(part, literals);
  switch (node?.nodeType) {
    case "Constant":
      return literals.read(node);
    case "UnaryOp":
      return signedNumber(node, literals);
    case "BinOp":
      return complexNumber(node, literals);
    case "Tuple":
      return new PyTuple(node.elts.map(read));
    case "List":
      return new PyList(node.elts.map(read));
    case "Set":
      return PySet.from(node.elts.map(read));
    case "Dict":
      return PyDict.from(node.values.map((value, at) => [read(node.keys[at]), read(value)]));
    case "Call": {
      const isBare = node.args.length + node.keywords.length === 0;
      if (isBare && node.func.nodeType === "Name" && node.func.id === "set") return new PySet();
    }
  }
  throw malformed();
}

export const ast: Members = nativeFunctions({
  "literal_eval(node_or_string)": (text) =>
    readExpression(toText(text), ({ lines }, node) => literal(node, new Literals(lines))),
});
