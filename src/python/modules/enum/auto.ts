import {
  binary,
  defineConstructor,
  defineOperator,
  nativeType,
  PyObject,
  refuseMembers,
  type Value,
} from "../../runtime/index.ts";

export const autoType = nativeType<Auto>("enum.auto");

/** A value that is settled when its class is built: the next in turn, or the union of two others. */
export class Auto extends PyObject {
  readonly #operands: Value[];
  #value: Value | undefined;

  constructor(operands: Value[] = []) {
    super(autoType);
    this.#operands = operands;
  }

  static settle(written: Value, generate: () => Value): Value {
    if (!(written instanceof Auto)) return written;
    const operands = written.#operands.map((operand) => Auto.settle(operand, generate));
    written.#value ??=
      operands.length > 0 ? operands.reduce((a, b) => binary("|", a, b)) : generate();
    return written.#value;
  }
}

defineConstructor(autoType, "auto()", () => new Auto());
defineOperator(autoType, "__or__", (self, other) => new Auto([self, other]));
defineOperator(autoType, "__ror__", (self, other) => new Auto([other, self]));
refuseMembers(autoType, "__add__ __radd__ __sub__ __mul__ __and__ __xor__ __lshift__ value");
