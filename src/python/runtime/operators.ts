import { bindMember, call, callSpecial } from "./calls.ts";
import { isTruthy } from "./coerce.ts";
import { equals } from "./compare.ts";
import { typeError } from "./errors.ts";
import { isIterable, iterate } from "./iteration.ts";
import {
  listType,
  NotImplemented,
  PyType,
  strType,
  tupleType,
  typeName,
  typeOf,
  type Value,
} from "./values.ts";

function methodsFor(stem: string) {
  return { direct: `__${stem}__`, reflected: `__r${stem}__`, inPlace: `__i${stem}__` };
}

export const binaryMethods = {
  "+": methodsFor("add"),
  "-": methodsFor("sub"),
  "*": methodsFor("mul"),
  "/": methodsFor("truediv"),
  "//": methodsFor("floordiv"),
  "%": methodsFor("mod"),
  "**": methodsFor("pow"),
  "@": methodsFor("matmul"),
  "<<": methodsFor("lshift"),
  ">>": methodsFor("rshift"),
  "&": methodsFor("and"),
  "|": methodsFor("or"),
  "^": methodsFor("xor"),
  "divmod()": methodsFor("divmod"),
};

export type BinaryOperator = keyof typeof binaryMethods;

function answered(result: Value | undefined): result is Value {
  return result !== undefined && result !== NotImplemented;
}

function dispatch(operator: BinaryOperator, left: Value, right: Value, suffix: string): Value {
  const { direct, reflected } = binaryMethods[operator];
  const leftType = typeOf(left);
  const rightType = typeOf(right);
  const rightFirst =
    rightType !== leftType &&
    rightType.isSubtypeOf(leftType) &&
    rightType.lookup(reflected) !== leftType.lookup(reflected);
  let result = rightFirst ? callSpecial(right, reflected, [left]) : undefined;
  if (!answered(result)) result = callSpecial(left, direct, [right]);
  if (!answered(result) && !rightFirst && rightType !== leftType) {
    result = callSpecial(right, reflected, [left]);
  }
  if (answered(result)) return result;
  throw typeError(mismatch(operator, left, right, suffix));
}

function mismatch(operator: BinaryOperator, left: Value, right: Value, suffix: string): string {
  const sequenceBase = (value: Value) =>
    [strType, listType, tupleType].find((base) => typeOf(value).isSubtypeOf(base))?.name;
  const sequence = sequenceBase(left);
  if (operator === "+" && sequence) {
    return `can only concatenate ${sequence} (not "${typeName(right)}") to ${sequence}`;
  }
  if (operator === "*" && (sequence || sequenceBase(right))) {
    return `can't multiply sequence by non-int of type '${typeName(sequence ? right : left)}'`;
  }
  const shown = operator === "**" && suffix === "" ? "** or pow()" : operator + suffix;
  return `unsupported operand type(s) for ${shown}: '${typeName(left)}' and '${typeName(right)}'`;
}

export function binary(operator: BinaryOperator, left: Value, right: Value): Value {
  return dispatch(operator, left, right, "");
}

/** `left += right` and its kin; gives the value to assign. */
export function inPlace(operator: BinaryOperator, left: Value, right: Value): Value {
  const result = callSpecial(left, binaryMethods[operator].inPlace, [right]);
  return answered(result) ? result : dispatch(operator, left, right, "=");
}

const unaryMethods = { "-": "__neg__", "+": "__pos__", "~": "__invert__", "abs()": "__abs__" };

export function unary(operator: keyof typeof unaryMethods, operand: Value): Value {
  const result = callSpecial(operand, unaryMethods[operator], []);
  if (result !== undefined) return result;
  const shown = operator === "abs()" ? operator : `unary ${operator}`;
  throw typeError(`bad operand type for ${shown}: '${typeName(operand)}'`);
}

/** `item in container`. */
export function contains(container: Value, item: Value): boolean {
  const verdict = callSpecial(container, "__contains__", [item]);
  if (verdict !== undefined) return isTruthy(verdict);
  if (!isIterable(container)) {
    throw typeError(`argument of type '${typeName(container)}' is not iterable`);
  }
  for (const member of iterate(container)) if (equals(member, item)) return true;
  return false;
}

export function getItem(container: Value, key: Value): Value {
  const item = callSpecial(container, "__getitem__", [key]);
  if (item !== undefined) return item;
  if (!(container instanceof PyType)) {
    throw typeError(`'${typeName(container)}' object is not subscriptable`);
  }
  const subscript = container.lookup("__class_getitem__");
  if (subscript === undefined) throw typeError(`type '${container.name}' is not subscriptable`);
  return call(bindMember(subscript, undefined, container), [key]);
}

export function setItem(container: Value, key: Value, value: Value): void {
  if (callSpecial(container, "__setitem__", [key, value]) === undefined) {
    throw typeError(`'${typeName(container)}' object does not support item assignment`);
  }
}

export function deleteItem(container: Value, key: Value): void {
  if (callSpecial(container, "__delitem__", [key]) === undefined) {
    throw typeError(`'${typeName(container)}' object doesn't support item deletion`);
  }
}
