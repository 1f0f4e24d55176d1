/** Locks, so that code written for threads runs in a program's one thread. */
import {
  defineMethods,
  isTruthy,
  nativeFunctions,
  nativeType,
  PyObject,
  runtimeError,
  unsupported,
  type Value,
} from "../runtime/index.ts";
import type { Members } from "./declare.ts";

const lockType = nativeType<Lock>("_thread.lock");
const reentrantType = nativeType<Lock>("_thread.RLock");

class Lock extends PyObject {
  holds = 0;
}

function acquire(self: Lock, blocking: Value = true): boolean {
  const isFree = self.holds === 0 || self.type === reentrantType;
  if (isFree) self.holds++;
  else if (isTruthy(blocking)) throw unsupported("waiting for a lock that the program holds");
  return isFree;
}

function release(self: Lock): void {
  if (self.holds === 0) throw runtimeError("release unlocked lock");
  self.holds--;
}

for (const type of [lockType, reentrantType]) {
  defineMethods(type, {
    "acquire(blocking?, timeout?)": acquire,
    "__enter__()": acquire,
    "release()": release,
    "__exit__(*exception)": release,
  });
}
defineMethods(lockType, { "locked()": (self) => self.holds > 0 });

export const threading: Members = nativeFunctions({
  "Lock()": () => new Lock(lockType),
  "RLock()": () => new Lock(reentrantType),
});
