import type { ErrorCode } from "../errors/api-error.ts";
import type { Call, Origin } from "./call.ts";

type Outcome = "ok" | ErrorCode;

interface Count {
  readonly labels: { function: string; interface: Origin["via"]; outcome: Outcome };
  value: number;
}

/** How many calls this instance has answered. Counting one allocates nothing. */
export class CallCounts {
  readonly #byFunction = new Map<string, Count[]>();

  add({ fn, via }: Call, outcome: Outcome): void {
    const counts = this.#byFunction.get(fn.name) ?? [];
    for (const count of counts) {
      if (count.labels.interface !== via || count.labels.outcome !== outcome) continue;
      count.value++;
      return;
    }
    const first = { labels: { function: fn.name, interface: via, outcome }, value: 1 };
    this.#byFunction.set(fn.name, [...counts, first]);
  }

  all(): readonly Readonly<Count>[] {
    return [...this.#byFunction.values()].flat();
  }
}
