import {
  defineGetters,
  defineMethods,
  defineSetters,
  exceptions,
  nativeFunctions,
  nativeType,
  PyList,
  PyObject,
  type PyType,
  perRun,
  pyError,
  refuseMembers,
  toIndex,
  typeError,
  type Value,
  valueError,
} from "../../runtime/index.ts";
import { byName, isAbsent, type Members, type Optional } from "../declare.ts";
import { type Context, ROUNDINGS, type Rounding } from "./arithmetic.ts";

const arithmeticError = exceptions.ZeroDivisionError.bases[0] as PyType;
const decimalException = nativeType("decimal.DecimalException", arithmeticError);
const invalidOperation = nativeType("decimal.InvalidOperation", decimalException);
const divisionByZero = nativeType(
  "decimal.DivisionByZero",
  decimalException,
  exceptions.ZeroDivisionError,
);

const CONDITIONS = {
  InvalidOperation: invalidOperation,
  DivisionByZero: divisionByZero,
  ConversionSyntax: nativeType("decimal.ConversionSyntax", invalidOperation),
  DivisionImpossible: nativeType("decimal.DivisionImpossible", invalidOperation),
  DivisionUndefined: nativeType(
    "decimal.DivisionUndefined",
    invalidOperation,
    exceptions.ZeroDivisionError,
  ),
};

/** The exception for a condition, which names it in a list. */
export function signal(condition: keyof typeof CONDITIONS): Value {
  return pyError(
    condition === "DivisionByZero" ? divisionByZero : invalidOperation,
    new PyList([CONDITIONS[condition]]),
  );
}

const contextType = nativeType<PyContext>("decimal.Context");

class PyContext extends PyObject implements Context {
  precision = 28;
  rounding: Rounding = "ROUND_HALF_EVEN";
  /** The context to go back to when a `with` block ends. */
  outer: PyContext = this;
}

const active = perRun(() => ({ context: new PyContext(contextType) }));

export const currentContext = () => active().context;

export function roundingOf(value: Optional): Rounding {
  if (isAbsent(value)) return currentContext().rounding;
  if (typeof value === "string" && Object.hasOwn(ROUNDINGS, value)) return value as Rounding;
  throw typeError(`valid values for rounding are: [${Object.keys(ROUNDINGS).join(", ")}]`);
}

function precisionOf(value: Value): number {
  if (toIndex(value) < 1) throw valueError("valid range for prec is [1, MAX_PREC]");
  return toIndex(value);
}

defineGetters(contextType, { prec: (self) => self.precision, rounding: (self) => self.rounding });
defineSetters(contextType, {
  prec: (self, value) => Object.assign(self, { precision: precisionOf(value) }),
  rounding: (self, value) => Object.assign(self, { rounding: roundingOf(value) }),
});
defineMethods(contextType, {
  "__enter__()": (self) => {
    self.outer = currentContext();
    active().context = self;
    return self;
  },
  "__exit__(*exception)": (self) => {
    active().context = self.outer;
  },
});
refuseMembers(
  contextType,
  "traps flags Emin Emax copy create_decimal clear_flags __copy__ __deepcopy__",
);

export const contextMembers: Members = {
  ...Object.fromEntries(Object.keys(ROUNDINGS).map((name) => [name, name])),
  ...byName(decimalException, ...Object.values(CONDITIONS)),
  ...nativeFunctions({
    "getcontext()": currentContext,
    "localcontext(ctx!, *, prec?, rounding?)": (
      _context,
      precision = currentContext().precision,
      rounding,
    ) =>
      Object.assign(new PyContext(contextType), {
        precision: precisionOf(precision),
        rounding: roundingOf(rounding),
      }),
  }),
};
