import {
  defineMethods,
  nativeType,
  PyObject,
  refuseMembers,
  runtimeError,
} from "../runtime/index.ts";
import type { PyGenerator } from "../types/generator.ts";
import { addressOf } from "../types/object.ts";

const coroutineType = nativeType<PyCoroutine>("coroutine");

/** What calling an `async def` gives. Its body yields each future that it waits for. */
export class PyCoroutine extends PyObject {
  private readonly body: PyGenerator;

  constructor(body: PyGenerator) {
    super(coroutineType);
    this.body = body;
  }

  get name(): string {
    return this.body.name;
  }

  /** The body, for the one task or `await` that will run it. */
  claim(): PyGenerator {
    if (this.body.status === "new") return this.body;
    throw runtimeError("cannot reuse already awaited coroutine");
  }
}

defineMethods(coroutineType, {
  "__repr__()": (self) => `<coroutine object ${self.name} at ${addressOf(self)}>`,
});

refuseMembers(coroutineType, "send throw close __await__ __name__ cr_frame cr_code cr_running");
