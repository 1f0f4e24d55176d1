import {
  call,
  callMethod,
  defineMethods,
  enterFrame,
  exceptions,
  findAttribute,
  getAttribute,
  getIterator,
  isRaised,
  iteratorType,
  PyException,
  PyIterator,
  pyError,
  refuseMembers,
  runtimeError,
  state,
  typeError,
  unsupported,
  type Value,
  valueError,
} from "../runtime/index.ts";

import { toException } from "./exception.ts";
import { addressOf } from "./object.ts";

type Step = IteratorResult<Value, Value | undefined>;

export const generatorType = iteratorType<PyGenerator>("generator");

export class PyGenerator extends PyIterator {
  declare readonly name: string;
  declare status: "new" | "suspended" | "running";
  declare private readonly steps: Generator<Value, Value, Value>;
  /** The exception that it was itself handling when it last yielded. */
  declare private handling: PyException | null;

  constructor(steps: Generator<Value, Value, Value>, name: string) {
    super(generatorType);
    this.steps = steps;
    this.name = name;
    this.status = "new";
    this.handling = null;
  }

  next(): Value | undefined {
    const step = this.resume(null, undefined);
    return step.done ? undefined : step.value;
  }

  /** Runs to the next `yield`, after sending in a value or raising an exception at the last one. */
  resume(sent: Value, raised: PyException | undefined): Step {
    if (this.status === "running") throw valueError("generator already executing");
    const { line, handling } = state;
    enterFrame();
    this.status = "running";
    state.handling = this.handling ?? handling;
    try {
      const step = raised === undefined ? this.steps.next(sent) : this.steps.throw(raised);
      state.line = line;
      return step;
    } catch (thrown) {
      if (!isRaised(thrown, exceptions.StopIteration)) throw thrown;
      const error = runtimeError("generator raised StopIteration");
      error.cause = thrown;
      throw error;
    } finally {
      state.depth--;
      this.status = "suspended";
      this.handling = state.handling === handling ? null : state.handling;
      state.handling = handling;
    }
  }
}

function yielded({ done, value }: Step): Value {
  if (!done) return value;
  throw value === undefined || value === null
    ? pyError(exceptions.StopIteration)
    : pyError(exceptions.StopIteration, value);
}

function close(generator: PyGenerator): void {
  try {
    if (generator.resume(null, pyError(exceptions.GeneratorExit)).done) return;
  } catch (thrown) {
    if (isRaised(thrown, exceptions.GeneratorExit)) return;
    throw thrown;
  }
  throw runtimeError("generator ignored GeneratorExit");
}

defineMethods(generatorType, {
  "__next__()": (self) => yielded(self.resume(null, undefined)),
  "send(value, /)": (self, value) => {
    if (self.status !== "new" || value === null) return yielded(self.resume(value, undefined));
    throw typeError("can't send non-None value to a just-started generator");
  },
  "throw(type, value?, traceback?, /)": (self, type, value = null) => {
    const exception =
      value === null || value instanceof PyException ? (value ?? type) : call(type, [value]);
    return yielded(self.resume(null, toException(exception, "exceptions")));
  },
  "close()": close,
  "__repr__()": (self) => `<generator object ${self.name} at ${addressOf(self)}>`,
});

refuseMembers(
  generatorType,
  "__name__ __qualname__ gi_suspended gi_frame gi_code gi_running gi_yieldfrom",
);

function* delegateToIterator(iterator: Value): Generator<Value, Value, Value> {
  if (iterator instanceof PyGenerator) return yield* delegate(iterator);
  if (findAttribute(iterator, "throw") !== undefined) {
    throw unsupported("'yield from' a class that imitates a generator");
  }
  for (let sent: Value = null; ; ) {
    let item: Value;
    try {
      item =
        sent === null ? callMethod(iterator, "__next__", []) : callMethod(iterator, "send", [sent]);
    } catch (thrown) {
      if (isRaised(thrown, exceptions.StopIteration)) return getAttribute(thrown, "value");
      throw thrown;
    }
    sent = yield item;
  }
}

/** What `yield from` hands control to. Its result is the inner generator's return value. */
export function* delegate(source: Value): Generator<Value, Value, Value> {
  if (!(source instanceof PyGenerator)) return yield* delegateToIterator(getIterator(source));
  let step = source.resume(null, undefined);
  while (!step.done) {
    let sent: Value = null;
    let raised: PyException | undefined;
    try {
      sent = yield step.value;
    } catch (thrown) {
      if (!(thrown instanceof PyException)) throw thrown;
      raised = thrown;
    }
    if (raised?.type === exceptions.GeneratorExit) {
      close(source);
      throw raised;
    }
    step = source.resume(sent, raised);
  }
  return step.value ?? null;
}
