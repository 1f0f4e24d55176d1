import { setImmediate as yieldToOthers } from "node:timers/promises";
import type { Call } from "./call.ts";
import { invoke } from "./invoke.ts";
import type { Cursor, Page } from "./paging.ts";
import type { Runtime } from "./runtime.ts";

/** Every item of a paged function, a batch at a time, in time linear in their number. */
export async function* walk(runtime: Runtime, call: Call): AsyncGenerator<unknown[]> {
  const cursor: Cursor = {};
  for (;;) {
    const page = (await invoke(runtime, { ...call, cursor })) as Page<unknown>;
    yield page.items;
    if (cursor.done !== false) return;
    await yieldToOthers();
  }
}
