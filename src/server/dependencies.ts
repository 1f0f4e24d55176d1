import type { Runtime } from "../catalog/runtime.ts";
import type { Gate } from "./gate.ts";

/** What each group of routes is given. */
export interface Dependencies {
  readonly runtime: Runtime;
  readonly gate: Gate;
}
