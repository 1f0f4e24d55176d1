import { PyCoroutine } from "../async/coroutine.ts";
import { eventLoop } from "../async/event-loop.ts";
import {
  awaitOutside,
  cancelledErrorType,
  Future,
  futureType,
  type Outcome,
  toFuture,
} from "../async/tasks.ts";
import {
  defineMethods,
  isTruthy,
  nativeFunctions,
  PyList,
  refuseMembers,
  runtimeError,
  toFloat,
  type Value,
} from "../runtime/index.ts";
import { PyGenerator } from "../types/generator.ts";
import type { Members } from "./declare.ts";

function valueOrError({ outcome }: Future): Value {
  const settled = outcome as Outcome;
  return "error" in settled ? settled.error : settled.value;
}

function gather(awaitables: Value[], returnsExceptions: Value = false): Future {
  const futures = new Map([...new Set(awaitables)].map((each) => [each, toFuture(each)]));
  const all = new Future();
  let remaining = futures.size;
  const finish = () => {
    const results = awaitables.map((each) => valueOrError(futures.get(each) as Future));
    all.settle({ value: new PyList(results) });
  };
  for (const future of futures.values()) {
    future.whenDone((outcome) => {
      if ("error" in outcome && !isTruthy(returnsExceptions)) all.settle(outcome);
      else if (--remaining === 0) finish();
    });
  }
  if (remaining === 0) finish();
  return all;
}

function* sleep(delay: Value, result: Value): Generator<Value, Value, Value> {
  const milliseconds = toFloat(delay) * 1000;
  const alarm = milliseconds > 0 ? new Future() : null;
  if (alarm !== null) eventLoop().after(milliseconds, () => alarm.settle({ value: null }));
  yield alarm;
  return result;
}

defineMethods(futureType, {
  "done()": (self) => self.outcome !== undefined,
  "result()": (self) => self.result(),
});
refuseMembers(
  futureType,
  "__repr__ __await__ cancel cancelled exception add_done_callback get_name set_name set_result",
);

export const asyncio: Members = {
  CancelledError: cancelledErrorType,
  ...nativeFunctions({
    "run(main, *, debug!)": (main) => {
      if (!eventLoop().isRunning) return awaitOutside(main);
      throw runtimeError("asyncio.run() cannot be called from a running event loop");
    },
    "gather(*awaitables, return_exceptions?)": gather,
    "sleep(delay, result?)": (delay, result = null) =>
      new PyCoroutine(new PyGenerator(sleep(delay, result), "sleep")),
    "create_task(coro, *, name?, context!)": (coroutine) => {
      if (!eventLoop().isRunning) throw runtimeError("no running event loop");
      return toFuture(coroutine);
    },
  }),
};
