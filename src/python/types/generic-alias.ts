/** `list[int]` and `int | None`, for where a program evaluates a type instead of annotating with it. */

import {
  call,
  compareItems,
  defineClassMethods,
  defineMethods,
  defineOperator,
  dictType,
  Ellipsis,
  frozensetType,
  hashItems,
  listType,
  NotImplemented,
  nativeType,
  noneType,
  PyObject,
  PyTuple,
  PyType,
  repr,
  setType,
  tupleType,
  typeType,
  type Value,
} from "../runtime/index.ts";
import { displayName } from "./object.ts";

const aliasType = nativeType<GenericAlias>("types.GenericAlias");
const unionType = nativeType<TypeUnion>("types.UnionType");

class GenericAlias extends PyObject {
  readonly origin: PyType;
  readonly args: readonly Value[];

  constructor(origin: PyType, args: readonly Value[]) {
    super(aliasType);
    this.origin = origin;
    this.args = args;
  }
}

export class TypeUnion extends PyObject {
  readonly options: readonly Value[];

  constructor(options: readonly Value[]) {
    super(unionType);
    this.options = options;
  }
}

function show(part: Value): string {
  if (part === noneType) return "None";
  if (part === Ellipsis) return "...";
  return part instanceof PyType ? displayName(part) : repr(part);
}

export function allowSubscript(type: PyType): void {
  defineClassMethods(type, {
    "__class_getitem__(parameters, /)": (cls, parameters) =>
      new GenericAlias(cls, parameters instanceof PyTuple ? parameters.items : [parameters]),
  });
}

for (const type of [listType, tupleType, dictType, setType, frozensetType, typeType]) {
  allowSubscript(type);
}

defineMethods(aliasType, {
  "__repr__()": (self) => `${show(self.origin)}[${self.args.map(show).join(", ")}]`,
  "__call__(*args, **kwargs)": (self, args, keywords) =>
    call(self.origin, args, keywords.size > 0 ? keywords : undefined),
  "__mro_entries__(bases, /)": (self) => new PyTuple([self.origin]),
  "__eq__(other, /)": (self, other) =>
    other instanceof GenericAlias && self.origin === other.origin
      ? compareItems("==", self.args, other.args)
      : NotImplemented,
  "__hash__()": (self) => hashItems([self.origin, ...self.args]),
});

defineMethods(unionType, { "__repr__()": (self) => self.options.map(show).join(" | ") });

function optionsOf(operand: Value): readonly Value[] | undefined {
  if (operand instanceof TypeUnion) return operand.options;
  if (operand === null) return [noneType];
  return operand instanceof PyType || operand instanceof GenericAlias ? [operand] : undefined;
}

function unite(left: Value, right: Value): Value {
  const [first, second] = [optionsOf(left), optionsOf(right)];
  return first && second ? new TypeUnion([...new Set([...first, ...second])]) : NotImplemented;
}

for (const type of [typeType, aliasType, unionType] as PyType<Value>[]) {
  defineOperator(type, "__or__", unite);
  defineOperator(type, "__ror__", (self, other) => unite(other, self));
}
