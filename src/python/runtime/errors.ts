import { nativeType, PyObject, type PyType, type Value } from "./values.ts";

/** Thrown as it is: it is no `Error`, so raising one captures no JavaScript stack. */
export class PyException extends PyObject {
  args: readonly Value[];
  cause: Value = null;
  context: Value = null;
  suppressContext = false;
  /** Where it was first raised; set when it first meets a handler or leaves a function. */
  line: number | undefined;
  /** Advice for whoever wrote the program, shown if this ends it. */
  hint: string | undefined;

  constructor(type: PyType, args: readonly Value[]) {
    super(type);
    this.args = args;
  }

  withHint(hint: string | undefined): this {
    this.hint = hint;
    return this;
  }
}

export const BaseException = nativeType<PyException>("BaseException");
BaseException.instancesHaveAttributes = true;

/** The exception classes that programs see as built-ins. */
export const builtinExceptions: PyType[] = [BaseException];

function builtin(name: string, base: PyType): PyType<PyException> {
  const type = nativeType<PyException>(name, base);
  builtinExceptions.push(type);
  return type;
}

function family(base: PyType, names: string): void {
  for (const name of names.split(/\s+/)) builtin(name, base);
}

const Exception = builtin("Exception", BaseException);
const ArithmeticError = builtin("ArithmeticError", Exception);
const LookupError = builtin("LookupError", Exception);
const NameError = builtin("NameError", Exception);
const OSError = builtin("OSError", Exception);
const RuntimeError = builtin("RuntimeError", Exception);
const ValueError = builtin("ValueError", Exception);
const UnicodeError = builtin("UnicodeError", ValueError);

/** Kept under one name, since several would hide JavaScript's own error classes. */
export const exceptions = {
  BaseException,
  Exception,
  LookupError,
  NameError,
  OSError,
  RuntimeError,
  ValueError,
  UnicodeError,
  AssertionError: builtin("AssertionError", Exception),
  AttributeError: builtin("AttributeError", Exception),
  GeneratorExit: builtin("GeneratorExit", BaseException),
  IndexError: builtin("IndexError", LookupError),
  KeyError: builtin("KeyError", LookupError),
  NotImplementedError: builtin("NotImplementedError", RuntimeError),
  OverflowError: builtin("OverflowError", ArithmeticError),
  RecursionError: builtin("RecursionError", RuntimeError),
  StopIteration: builtin("StopIteration", Exception),
  SyntaxError: builtin("SyntaxError", Exception),
  SystemExit: builtin("SystemExit", BaseException),
  TypeError: builtin("TypeError", Exception),
  UnboundLocalError: builtin("UnboundLocalError", NameError),
  UnicodeDecodeError: builtin("UnicodeDecodeError", UnicodeError),
  UnicodeEncodeError: builtin("UnicodeEncodeError", UnicodeError),
  ZeroDivisionError: builtin("ZeroDivisionError", ArithmeticError),
};

family(BaseException, "KeyboardInterrupt");
family(Exception, "BufferError EOFError MemoryError ReferenceError StopAsyncIteration SystemError");
family(ArithmeticError, "FloatingPointError");
family(builtin("ImportError", Exception), "ModuleNotFoundError");
family(builtin("IndentationError", exceptions.SyntaxError), "TabError");
family(
  builtin("Warning", Exception),
  `BytesWarning DeprecationWarning EncodingWarning FutureWarning ImportWarning RuntimeWarning
   PendingDeprecationWarning ResourceWarning SyntaxWarning UnicodeWarning UserWarning`,
);
family(OSError, "FileExistsError FileNotFoundError InterruptedError IsADirectoryError");
family(OSError, "BlockingIOError ChildProcessError ProcessLookupError");
family(UnicodeError, "UnicodeTranslateError");
family(OSError, "NotADirectoryError PermissionError TimeoutError");
family(
  builtin("ConnectionError", OSError),
  "BrokenPipeError ConnectionAbortedError ConnectionRefusedError ConnectionResetError",
);

/** Makes an exception for the caller to throw. */
export function pyError(type: PyType, ...args: Value[]): PyException {
  return new PyException(type, args);
}

export const typeError = (message: string) => pyError(exceptions.TypeError, message);
export const valueError = (message: string) => pyError(ValueError, message);
export const indexError = (message: string) => pyError(exceptions.IndexError, message);
export const keyError = (key: Value) => pyError(exceptions.KeyError, key);
export const attributeError = (message: string) => pyError(exceptions.AttributeError, message);
export const overflowError = (message: string) => pyError(exceptions.OverflowError, message);
export const runtimeError = (message: string) => pyError(RuntimeError, message);
export const zeroDivisionError = (message: string) =>
  pyError(exceptions.ZeroDivisionError, message);

export function isRaised(thrown: unknown, type: PyType): thrown is PyException {
  return thrown instanceof PyException && thrown.type.isSubtypeOf(type);
}

/** Ends the program: no `except` catches it and no `finally` runs. */
export class Refusal {
  readonly code: string;
  /** The Python exception class to report. */
  readonly type: string;
  readonly message: string;
  hint: string | undefined;
  line: number | undefined;

  constructor(code: string, type: string, message: string, hint?: string) {
    this.code = code;
    this.type = type;
    this.message = message;
    this.hint = hint;
  }

  at(line: number): this {
    this.line ??= line;
    return this;
  }
}

/** For what CPython does and we don't. `what` is a noun phrase, such as "the encoding 'koi8-r'". */
export function unsupported(what: string, hint?: string): Refusal {
  return new Refusal("unsupported", "NotImplementedError", `${what} is not supported`, hint);
}
