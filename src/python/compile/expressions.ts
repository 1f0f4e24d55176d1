import type { ExprNode } from "py-ast";
import { type Node, syntaxError } from "../parse/tree.ts";
import { callExpression, itemArray } from "./calls.ts";
import { comprehension, dictDisplay, setDisplay } from "./collections.ts";
import { functionValue } from "./definitions.ts";
import type { Frame } from "./frame.ts";
import { loadName, storeName } from "./names.ts";
import { binaryOperation, comparison, shortCircuit } from "./operators.ts";

function formattedString({ values }: Node<"JoinedStr">, frame: Frame): string {
  const parts = values.map((part) =>
    part.nodeType === "Constant" ? frame.constant(String(part.value)) : frame.expression(part),
  );
  return `(${['""', ...parts].join(" + ")})`;
}

function replacementField(node: Node<"FormattedValue">, frame: Frame): string {
  let value = frame.expression(node.value);
  if (node.conversion > 0) {
    const conversion = ({ r: "repr", s: "str", a: "ascii" } as const)[
      String.fromCharCode(node.conversion) as "r" | "s" | "a"
    ];
    if (!conversion) throw syntaxError("f-string: invalid conversion character", node.lineno);
    value = frame.apply(conversion, value);
  }
  return frame.apply("format", value, frame.optional(node.format_spec, '""'));
}

function unaryOperation({ op, operand }: Node<"UnaryOp">, frame: Frame): string {
  if (op.nodeType === "Not") return `(!${frame.test(operand)})`;
  if (op.nodeType === "USub") return frame.apply("negate", frame.expression(operand));
  return frame.apply("unary", op.nodeType === "UAdd" ? '"+"' : '"~"', frame.expression(operand));
}

function subscript({ value, slice }: Node<"Subscript">, frame: Frame): string {
  const container = frame.expression(value);
  if (slice.nodeType !== "Slice" || slice.step)
    return frame.apply("readItem", container, frame.expression(slice));
  return frame.apply(
    "readSlice",
    container,
    frame.optional(slice.lower),
    frame.optional(slice.upper),
  );
}

function walrus({ target, value, lineno }: Node<"NamedExpr">, frame: Frame): string {
  if (target.nodeType !== "Name") throw syntaxError("only a name can stand before :=", lineno);
  if (frame.scope.kind === "comprehension") {
    const owner = frame.scope.closest(({ kind }) => kind !== "comprehension");
    if (owner?.kind === "class" || frame.scope.resolve(target.id)?.scope.kind === "comprehension") {
      throw syntaxError(`assignment expression cannot bind '${target.id}' here`, lineno);
    }
  }
  const held = frame.temporary();
  return `(${held} = ${frame.expression(value)}, ${storeName(target.id, held, frame)}, ${held})`;
}

const translators: { [Kind in ExprNode["nodeType"]]?: (node: Node<Kind>, frame: Frame) => string } =
  {
    Constant: (node, frame) => frame.constant(frame.unit.literals.read(node)),
    Name: (node, frame) => loadName(node.id, frame),
    Attribute: ({ value, attr }, frame) =>
      frame.apply("getAttribute", frame.expression(value), frame.identifier(attr)),
    Subscript: subscript,
    Slice: ({ lower, upper, step }, frame) =>
      frame.apply("makeSlice", frame.optional(lower), frame.optional(upper), frame.optional(step)),
    BinOp: ({ op, left, right }, frame) =>
      binaryOperation(op, frame.expression(left), frame.expression(right), frame),
    BoolOp: ({ op, values }, frame) => {
      const operands = values.map((value) => frame.expression(value));
      return shortCircuit(operands, op.nodeType === "And", frame);
    },
    UnaryOp: unaryOperation,
    Compare: comparison,
    IfExp: ({ test, body, orelse }, frame) =>
      `(${frame.test(test)} ? ${frame.expression(body)} : ${frame.expression(orelse)})`,
    NamedExpr: walrus,
    Call: callExpression,
    Lambda: functionValue,
    List: ({ elts }, frame) => frame.apply("makeList", itemArray(elts, frame)),
    Tuple: ({ elts }, frame) => frame.apply("makeTuple", itemArray(elts, frame)),
    Set: setDisplay,
    Dict: dictDisplay,
    ListComp: comprehension,
    SetComp: comprehension,
    DictComp: comprehension,
    GeneratorExp: comprehension,
    JoinedStr: formattedString,
    FormattedValue: replacementField,
    Await: ({ value }, frame) =>
      frame.scope.canSuspend
        ? `(yield* ${frame.apply("awaitInside", frame.expression(value))})`
        : frame.apply("awaitOutside", frame.expression(value)),
    Yield: ({ value }, frame) => `(yield ${frame.optional(value)})`,
    YieldFrom: ({ value }, frame) => `(yield* ${frame.apply("delegate", frame.expression(value))})`,
  };

function translate(node: ExprNode, frame: Frame, asTest: boolean): string {
  if (asTest && node.nodeType === "BoolOp") {
    const tests = node.values.map((value) => frame.test(value));
    return `(${tests.join(node.op.nodeType === "And" ? " && " : " || ")})`;
  }
  const translator = translators[node.nodeType] as (node: ExprNode, frame: Frame) => string;
  if (translator === undefined) {
    const isStarred = node.nodeType === "Starred";
    throw syntaxError(
      isStarred ? "can't use starred expression here" : "invalid syntax",
      node.lineno,
    );
  }
  const value = translator(node, frame);
  return asTest ? frame.apply("truth", value) : value;
}

/** A part that stands on another line than its whole reports that line while it runs. */
export function expression(node: ExprNode, frame: Frame, asTest: boolean): string {
  const outerLine = frame.line;
  if (node.lineno === outerLine || node.nodeType === "Constant")
    return translate(node, frame, asTest);
  const code = `(${frame.setLine(node.lineno)}, ${translate(node, frame, asTest)})`;
  frame.line = outerLine;
  return frame.apply("backToLine", outerLine, code);
}
