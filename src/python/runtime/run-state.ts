import { exceptions, type PyException, pyError, Refusal } from "./errors.ts";

const MAX_FRAMES = 1000;

interface RunState {
  line: number;
  depth: number;
  /** The exception that the innermost running `except` block is handling. */
  handling: PyException | null;
  /** What `sys.setrecursionlimit` sets. */
  maxFrames: number;
  lastHashedText: string;
  lastTextHash: number;
  nesting: number;
  memoryBytes: number;
  print: (text: string) => void;
}

const AT_START = {
  line: 0,
  depth: 1,
  handling: null,
  maxFrames: MAX_FRAMES,
  lastHashedText: "",
  lastTextHash: 0,
};

/** What belongs to the one program now running. */
export const state: RunState = {
  ...AT_START,
  nesting: 0,
  memoryBytes: Number.POSITIVE_INFINITY,
  print: () => {},
};

let madeThisRun = new Map<() => unknown, unknown>();

/** A value that is made on first use, and made afresh for the next program. */
export function perRun<Made>(make: () => Made): () => Made {
  return () => {
    if (!madeThisRun.has(make)) madeThisRun.set(make, make());
    return madeThisRun.get(make) as Made;
  };
}

export function resetState(
  { memoryBytes, nesting }: Pick<RunState, "memoryBytes" | "nesting">,
  print: RunState["print"],
): void {
  // After `clear()`, V8 would keep the last program's values alive until its next full collection.
  madeThisRun = new Map();
  Object.assign(state, AT_START, { memoryBytes, nesting, print });
}

function memoryExceeded(): Refusal {
  const message = `a value would pass the memory limit of ${state.memoryBytes} bytes`;
  return new Refusal("limit_exceeded", "MemoryError", message);
}

/** Call before making a string or buffer whose size the program chose. */
export function reserveBytes(bytes: number): void {
  if (bytes > state.memoryBytes) throw memoryExceeded();
}

/** Call before making a list whose length the program chose. */
export function reserveItems(count: number): void {
  reserveBytes(count * 8);
}

function recursionError(): PyException {
  return pyError(exceptions.RecursionError, "maximum recursion depth exceeded");
}

/** Counts a frame; the caller lowers `state.depth` when it leaves. */
export function enterFrame(): void {
  if (state.depth >= state.maxFrames) throw recursionError();
  state.depth++;
}

/** Runs one level of a native recursion over a program's data, counted as a frame. */
export function nested<Result>(step: () => Result): Result {
  enterFrame();
  try {
    return step();
  } finally {
    state.depth--;
  }
}

/** A program that raised its recursion limit must not take a full stack for that limit. */
function stackOverflow(): PyException | Refusal {
  if (state.maxFrames <= MAX_FRAMES) return recursionError();
  return new Refusal("limit_exceeded", "RecursionError", "the recursion passes the stack limit");
}

/** JavaScript reports a full stack, and a value too large to hold, as a `RangeError`. */
export function asPythonFailure(thrown: unknown): unknown {
  if (!(thrown instanceof RangeError)) return thrown;
  if (thrown.message.includes("call stack")) return stackOverflow();
  return /length|size|too big|allocation/i.test(thrown.message) ? memoryExceeded() : thrown;
}
