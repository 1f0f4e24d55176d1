/** What the language needs from whoever embeds it, and what it gives back. All plain data. */

/** A function that the embedder offers under a dotted name, such as `accounts.get`. */
export interface HostFunction {
  readonly name: string;
  /** In signature order. */
  readonly parameters: readonly { readonly name: string; readonly required: boolean }[];
  /** Whether `paginate` accepts it. */
  readonly paged: boolean;
}

export interface HostCall {
  readonly name: string;
  /** The arguments by keyword, as the text of a JSON object. */
  readonly argumentsJson: string;
  /** Set by `paginate`: the host answers with one list of every page's items. */
  readonly allPages: boolean;
  readonly line: number;
}

/** Raised in the program as a subclass of `ApiError`, chosen by `code`. */
export interface HostFailure {
  readonly code: string;
  readonly message: string;
  readonly hint?: string;
  /** The call's place in the host's log, reported back if the failure ends the program. */
  readonly index: number;
}

export type HostAnswer = { readonly resultJson: string } | { readonly failure: HostFailure };

/** Anything that these methods throw passes through the program uncaught, `finally` included. */
export interface Host {
  /**
   * Called once the check has passed, before the first statement. `endsInValue` says whether the
   * last statement is an expression or a `return`, other than a direct host call.
   */
  begin?(endsInValue: boolean): void;
  call(call: HostCall): HostAnswer;
  print(text: string): void;
}

export interface ProgramLimits {
  /** Deepest nesting of brackets and blocks in the source. */
  readonly nesting: number;
  /** No single value is allocated that would need more than this. */
  readonly memoryBytes: number;
  /** Most that the kept variables may take, once encoded. */
  readonly keptBytes: number;
}

export interface Program {
  readonly source: string;
  readonly limits: ProgramLimits;
  /** `kept.encoded` of an earlier run; `""` starts a new session; absent keeps nothing. */
  readonly variables?: string;
}

export interface ProgramError {
  /** `syntax_error`, `unsupported`, `runtime_error`, `limit_exceeded` or a failed call's code. */
  readonly code: string;
  /** The Python exception class. */
  readonly type: string;
  readonly message: string;
  readonly line: number | null;
  readonly hint?: string;
  readonly index?: number;
}

export interface ProgramOutcome {
  /**
   * The last statement's value (or a top-level `return`'s) as JSON. Absent when the program failed,
   * or ended in a statement or a direct host call, whose result the host already has.
   */
  readonly valueJson?: string;
  readonly error?: ProgramError;
  /** Present when `variables` was given and the program got as far as running. */
  readonly kept?: {
    readonly encoded: string;
    readonly notKept: readonly string[];
    /** The kept variables that this program bound or changed. */
    readonly changed: readonly string[];
    /** Whether any was left out for lack of room. */
    readonly isOverLimit: boolean;
  };
}

export interface Interpreter {
  /** Checks the whole program, then runs it. Nothing is carried from one run to the next. */
  run(program: Program, host: Host): ProgramOutcome;
}
