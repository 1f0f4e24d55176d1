import type { CmpOpNode, OperatorNode } from "py-ast";
import type { OperationName } from "../operations/index.ts";
import type { Node } from "../parse/tree.ts";
import type { Frame } from "./frame.ts";

const BINARY: Record<OperatorNode["nodeType"], OperationName> = {
  Add: "add",
  Sub: "subtract",
  Mult: "multiply",
  Div: "divide",
  FloorDiv: "floorDivide",
  Mod: "modulo",
  Pow: "power",
  MatMult: "matrixMultiply",
  LShift: "shiftLeft",
  RShift: "shiftRight",
  BitAnd: "bitAnd",
  BitOr: "bitOr",
  BitXor: "bitXor",
};

export function binaryOperation(
  operator: OperatorNode,
  left: string,
  right: string,
  frame: Frame,
  isInPlace = false,
): string {
  return frame.apply(BINARY[operator.nodeType], left, right, String(isInPlace));
}

const COMPARISONS: Record<CmpOpNode["nodeType"], OperationName> = {
  Eq: "isEqual",
  NotEq: "isUnequal",
  Lt: "isLess",
  LtE: "isAtMost",
  Gt: "isGreater",
  GtE: "isAtLeast",
  Is: "isSame",
  IsNot: "isNotSame",
  In: "isIn",
  NotIn: "isNotIn",
};

/** `a and b` or `a or b`, over code for the operands: gives the operand that settles it. */
export function shortCircuit(operands: readonly string[], isAnd: boolean, frame: Frame): string {
  if (operands.length === 1) return operands[0] as string;
  const held = frame.temporary();
  const steps = operands
    .slice(0, -1)
    .map((operand) => `${isAnd ? "!" : ""}${frame.apply("truth", `${held} = ${operand}`)}`);
  return `(${steps.join(" || ")} ? ${held} : ${operands.at(-1)})`;
}

/** In `a < b < c`, `b` is evaluated once, and `c` only if it is needed. */
export function comparison(node: Node<"Compare">, frame: Frame): string {
  let left = frame.expression(node.left);
  const links = node.comparators.map((comparator, at) => {
    const held = at < node.comparators.length - 1 ? frame.temporary() : undefined;
    const right = frame.expression(comparator);
    const operation = COMPARISONS[(node.ops[at] as CmpOpNode).nodeType];
    const link = frame.apply(operation, left, held ? `${held} = ${right}` : right);
    left = held ?? left;
    return link;
  });
  return shortCircuit(links, true, frame);
}
