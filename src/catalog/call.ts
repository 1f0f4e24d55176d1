import type { Caller } from "../access/caller.ts";
import type { Db } from "../store/schema.ts";
import type { CatalogFunction } from "./declare.ts";
import type { HeldTransaction } from "./held-transaction.ts";
import type { Cursor } from "./paging.ts";

/** Where a call came from, as the audit trail records it. */
export interface Origin {
  readonly caller: Caller;
  readonly requestId: string;
  readonly via: "rest" | "execute" | "a2a" | "mcp" | "cli";
}

export interface Call extends Origin {
  readonly fn: CatalogFunction;
  /** As the caller sent them. */
  readonly arguments: unknown;
  readonly idempotencyKey?: string | undefined;
  /** Set for a call from a program, which may outlive its token and so has it checked again. */
  readonly program?: ProgramHooks | undefined;
  /** For a paged function: answer with the next batch of a walk instead of a numbered page. */
  readonly cursor?: Cursor | undefined;
}

export interface ProgramHooks {
  /** For `atomic` and `dry_run`. Without one, each write commits on its own. */
  readonly transaction?: HeldTransaction | undefined;
  /** Told how many resources a permitted write is about to destroy. Throws to refuse it. */
  beforeDestroying?(count: number): void;
  /** Runs inside a write's own transaction, so that a record of it commits with it. */
  alongside?(db: Db, result: unknown): Promise<void>;
}
