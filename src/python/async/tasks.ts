/** Futures, the tasks that drive coroutines, and `await`. */
import { caught } from "../operations/control.ts";
import {
  BaseException,
  exceptions,
  isRaised,
  nativeType,
  type PyException,
  PyObject,
  perRun,
  pyError,
  typeOf,
  unsupported,
  type Value,
} from "../runtime/index.ts";
import { delegate, type PyGenerator } from "../types/generator.ts";
import { PyCoroutine } from "./coroutine.ts";
import { eventLoop } from "./event-loop.ts";

export const futureType = nativeType<Future>("asyncio.Future");
export const cancelledErrorType = nativeType("asyncio.CancelledError", BaseException);

export type Outcome = { readonly value: Value } | { readonly error: PyException };

export class Future extends PyObject {
  outcome: Outcome | undefined;
  private readonly callbacks: ((outcome: Outcome) => void)[] = [];

  constructor() {
    super(futureType);
  }

  settle(outcome: Outcome): void {
    if (this.outcome !== undefined) return;
    this.outcome = outcome;
    for (const callback of this.callbacks.splice(0)) this.whenDone(callback);
  }

  whenDone(callback: (outcome: Outcome) => void): void {
    const { outcome } = this;
    if (outcome === undefined) this.callbacks.push(callback);
    else eventLoop().soon(() => callback(outcome));
  }

  result(): Value {
    if (this.outcome === undefined) throw unsupported("the result of a task that is not done");
    if ("error" in this.outcome) throw this.outcome.error;
    return this.outcome.value;
  }
}

const unfinished = perRun(() => new Set<Task>());

class Task extends Future {
  private readonly body: PyGenerator;
  /** Counts steps, so that a wake-up which a cancellation overtook is ignored. */
  private turn = 0;

  constructor(coroutine: PyCoroutine) {
    super();
    this.body = coroutine.claim();
    unfinished().add(this);
    this.resumeAfter(null);
  }

  cancel(): void {
    this.resumeAfter(null, pyError(cancelledErrorType));
  }

  private resumeAfter(awaited: Value, raised?: PyException): void {
    const turn = ++this.turn;
    const wake = () => turn === this.turn && this.step(raised);
    if (awaited instanceof Future) awaited.whenDone(wake);
    else eventLoop().soon(wake);
  }

  private step(raised: PyException | undefined): void {
    try {
      const { done, value = null } = this.body.resume(null, raised);
      if (done) this.settle({ value });
      else this.resumeAfter(value);
    } catch (thrown) {
      if (isRaised(thrown, exceptions.SystemExit)) throw thrown;
      this.settle({ error: caught(thrown) });
    }
    if (this.outcome !== undefined) unfinished().delete(this);
  }
}

function isAwaitable(value: Value): boolean {
  if (value instanceof PyCoroutine || value instanceof Future) return true;
  if (typeOf(value).lookup("__await__") !== undefined) throw unsupported("defining __await__");
  return false;
}

/** A call to the host has finished by the time it is awaited, so any other value is its own result. */
export function toFuture(value: Value): Future {
  if (isAwaitable(value)) return value instanceof PyCoroutine ? new Task(value) : (value as Future);
  const future = new Future();
  future.settle({ value });
  return future;
}

/** `await` inside a coroutine. */
export function* awaitInside(value: Value): Generator<Value, Value, Value> {
  if (value instanceof PyCoroutine) return yield* delegate(value.claim());
  const future = toFuture(value);
  if (future.outcome === undefined) yield future;
  return future.result();
}

/** `await` anywhere else, which does what `asyncio.run` does. */
export function awaitOutside(value: Value): Value {
  if (!isAwaitable(value)) return value;
  const loop = eventLoop();
  if (loop.isRunning) {
    throw unsupported("this 'await'", "Await in an 'async def', and in a list, not a generator.");
  }
  loop.isRunning = true;
  try {
    const main = toFuture(value);
    let isFinished = false;
    main.whenDone(() => {
      isFinished = true;
    });
    loop.runUntil(() => isFinished);
    for (const task of unfinished()) task.cancel();
    loop.runUntil(() => unfinished().size === 0);
    return main.result();
  } finally {
    unfinished().clear();
    loop.close();
  }
}
