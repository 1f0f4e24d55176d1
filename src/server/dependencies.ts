import type { Confirmation } from "../catalog/confirmation.ts";
import type { Runtime } from "../catalog/runtime.ts";
import type { CodeMode } from "../codemode/code-mode.ts";
import type { Gate } from "./gate.ts";

interface Counted {
  readonly count: number;
}

/** What each group of routes is given. */
export interface Dependencies {
  readonly runtime: Runtime;
  readonly gate: Gate;
  readonly codeMode: CodeMode;
  /** What `/metrics` reads of the background work. */
  readonly jobs: { runs(): readonly Counted[]; queued(): Promise<readonly Counted[]> };
  readonly cleanup: { readonly deleted: ReadonlyMap<string, number> };
  readonly confirmations: readonly Confirmation[];
  /** Web origins, besides the server's own, that may call `/mcp` and `/rpc`. */
  readonly allowedOrigins: readonly string[];
  /** The proxies whose `X-Forwarded-For` is believed. */
  readonly trustProxy?: readonly string[] | undefined;
}
