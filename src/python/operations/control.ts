/** Raising, catching and context managers. */
import {
  asPythonFailure,
  callSpecial,
  exceptions,
  isTruthy,
  PyException,
  PyTuple,
  pyError,
  type Refusal,
  runtimeError,
  state,
  typeError,
  typeName,
  typeOf,
  type Value,
} from "../runtime/index.ts";
import { isExceptionClass, toException } from "../types/exception.ts";

export function fail(makeError: () => PyException | Refusal): never {
  throw makeError();
}

export function backToLine<Result>(line: number, result: Result): Result {
  state.line = line;
  return result;
}

export function saveGlobals(
  globals: Map<string, Value>,
  names: readonly string[],
  values: readonly (Value | undefined)[],
): void {
  names.forEach((name, at) => {
    const value = values[at];
    if (value === undefined) globals.delete(name);
    else globals.set(name, value);
  });
}

function noteOrigin(exception: PyException): PyException {
  exception.line = state.line;
  return chained(exception);
}

/** Makes the exception being handled the context of this one, and cuts any cycle that would close. */
function chained(exception: PyException): PyException {
  const { handling } = state;
  if (handling === null || handling === exception) return exception;
  const seen = new Set<Value>();
  for (
    let link: Value = handling;
    link instanceof PyException && !seen.has(link);
    link = link.context
  ) {
    seen.add(link);
    if (link.context === exception) link.context = null;
  }
  exception.context = handling;
  return exception;
}

/** The Python exception that was thrown. Anything else is thrown on. */
export function caught(thrown: unknown): PyException {
  const failure = asPythonFailure(thrown);
  if (!(failure instanceof PyException)) throw failure;
  return failure.line === undefined ? noteOrigin(failure) : failure;
}

export function raised(value: Value, cause: Value | undefined): PyException {
  const exception = toException(value, "exceptions");
  if (cause !== undefined) {
    exception.cause = cause === null ? null : toException(cause, "exception causes");
    exception.suppressContext = true;
  }
  return exception.line === undefined ? noteOrigin(exception) : chained(exception);
}

export function reraised(): PyException {
  return state.handling ?? runtimeError("No active exception to reraise");
}

export function failedAssertion(...message: Value[]): PyException {
  return pyError(exceptions.AssertionError, ...message);
}

export function matches(exception: PyException, wanted: Value): boolean {
  const classes = wanted instanceof PyTuple ? wanted.items : [wanted];
  if (classes.every(isExceptionClass))
    return classes.some((type) => exception.type.isSubtypeOf(type));
  throw typeError("catching classes that do not inherit from BaseException is not allowed");
}

class OpenContext {
  readonly value: Value;
  private readonly manager: Value;
  private hasFailed = false;

  constructor(manager: Value) {
    this.manager = manager;
    this.value = callSpecial(manager, "__enter__", []) ?? null;
  }

  /** Offers what the block threw to `__exit__`, and throws it on unless that swallows it. */
  fail(thrown: unknown): void {
    this.hasFailed = true;
    const exception = caught(thrown);
    const outer = state.handling;
    state.handling = exception;
    try {
      if (!isTruthy(this.exit(exception.type, exception))) throw exception;
    } catch (further) {
      throw caught(further);
    } finally {
      state.handling = outer;
    }
  }

  leave(): void {
    if (!this.hasFailed) this.exit(null, null);
  }

  private exit(type: Value, exception: Value): Value {
    return callSpecial(this.manager, "__exit__", [type, exception, null]) ?? null;
  }
}

export function enterContext(manager: Value): OpenContext {
  const type = typeOf(manager);
  if (type.lookup("__enter__") && type.lookup("__exit__")) return new OpenContext(manager);
  throw typeError(`'${typeName(manager)}' object does not support the context manager protocol`);
}
