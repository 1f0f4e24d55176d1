import {
  type BinaryOperator,
  binaryMethods,
  defineOperator,
  type Int,
  intToFloat,
  intValue,
  NotImplemented,
  PyFloat,
  type PyType,
  type Value,
} from "../runtime/index.ts";

/** The remainder takes the divisor's sign. */
export function floorModulo(left: number, right: number): number {
  const remainder = left % right;
  if (remainder === 0) return right < 0 ? -0 : 0;
  return remainder < 0 === right < 0 ? remainder : remainder + right;
}

export function floorQuotient(left: number, right: number): number {
  const remainder = left % right;
  const borrows = remainder !== 0 && remainder < 0 !== right < 0;
  const quotient = (left - remainder) / right - (borrows ? 1 : 0);
  if (quotient === 0) return 0 * (left / right);
  const floor = Math.floor(quotient);
  return quotient - floor > 0.5 ? floor + 1 : floor;
}

export type Arithmetic<Operand> = {
  [Operator in BinaryOperator]?: (left: Operand, right: Operand) => Value;
};

/** Defines both `self op other` and `other op self` for each operator of a numeric type. */
export function defineArithmetic<Operand>(
  type: PyType,
  read: (value: Value) => Operand | undefined,
  table: Arithmetic<Operand>,
): void {
  for (const [operator, compute] of Object.entries(table)) {
    const apply = (left: Value, right: Value) => {
      const [first, second] = [read(left), read(right)];
      return first === undefined || second === undefined ? NotImplemented : compute(first, second);
    };
    const { direct, reflected } = binaryMethods[operator as BinaryOperator];
    defineOperator(type as PyType<Value>, direct, apply);
    defineOperator(type as PyType<Value>, reflected, (self, other) => apply(other, self));
  }
}

/** An `int` or a `float`, unconverted: JavaScript compares the two kinds exactly. */
function realValue(value: Value): Int | undefined {
  return value instanceof PyFloat ? value.value : intValue(value);
}

export function compareReals(self: Value, other: Value): number | undefined {
  const [left, right] = [realValue(self), realValue(other)];
  if (left === undefined || right === undefined) return undefined;
  if (left < right) return -1;
  if (left > right) return 1;
  return left <= right ? 0 : Number.NaN;
}

/** An `int` or a `float` as a float. */
export function floatOperand(value: Value): number | undefined {
  const real = realValue(value);
  return typeof real === "bigint" ? intToFloat(real) : real;
}
