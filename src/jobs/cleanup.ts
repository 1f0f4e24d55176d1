import { setImmediate as yieldToOthers } from "node:timers/promises";
import { sql } from "kysely";
import type { Logger } from "pino";
import { isPostgres } from "../store/locks.ts";
import type { Db, Schema } from "../store/schema.ts";
import { now, secondsFromNow } from "../store/stamps.ts";
import type { Store } from "../store/store.ts";

const EVERY_MS = 60_000;
/** Small, since one kept session or stored reply can be megabytes. */
const BATCH_SIZE = 50;

export interface Expiry {
  readonly table: keyof Schema;
  /** Indexed. A row has expired once this sorts before the cutoff. */
  readonly column: string;
  cutoff(): string;
}

/** Whatever reads these tables already treats an expired row as absent. */
export const EXPIRIES: readonly Expiry[] = [
  ...(
    [
      "tokens",
      "login_counters",
      "sign_in_links",
      "oauth_records",
      "oauth_clients",
      "program_sessions",
      "idempotency_keys",
      "deleted_mailboxes",
    ] as const
  ).map((table) => ({ table, column: "expires_at", cutoff: now })),
  // The longest send limit looks a day back.
  { table: "send_counts", column: "minute", cutoff: () => secondsFromNow(-25 * 3600) },
];

/** Deletes expired rows, at the start and every minute. Any number can share a database. */
export class Cleanup {
  /** Rows deleted by this instance, by table. */
  readonly deleted = new Map<string, number>();

  readonly #store: Store;
  readonly #log: Logger;
  #sweeping: Promise<void> | undefined;
  #timer: NodeJS.Timeout | undefined;
  #isStopped = false;

  constructor(store: Store, log: Logger) {
    this.#store = store;
    this.#log = log;
  }

  start(): void {
    this.#timer = setInterval(() => this.sweep(), EVERY_MS);
    this.sweep();
  }

  async stop(): Promise<void> {
    this.#isStopped = true;
    clearInterval(this.#timer);
    await this.#sweeping;
  }

  /** Never fails: what is left goes in a later sweep. */
  sweep(): Promise<void> {
    this.#sweeping ??= this.#sweepAll().finally(() => {
      this.#sweeping = undefined;
    });
    return this.#sweeping;
  }

  async #sweepAll(): Promise<void> {
    for (const expiry of EXPIRIES) {
      await this.#sweepTable(expiry).catch((err: unknown) => {
        this.#log.warn({ err, table: expiry.table }, "could not delete expired rows");
      });
    }
  }

  async #sweepTable(expiry: Expiry): Promise<void> {
    const { table } = expiry;
    while (!this.#isStopped && (await hasExpired(this.#store.reader, expiry))) {
      const count = await this.#store.write((db) => deleteBatch(db, expiry));
      this.deleted.set(table, (this.deleted.get(table) ?? 0) + count);
      if (count < BATCH_SIZE) return;
      await yieldToOthers();
    }
  }
}

function fromExpired({ table, column, cutoff }: Expiry) {
  const time = sql.ref(column);
  return sql`from ${sql.table(table)} where ${time} < ${cutoff()} order by ${time}`;
}

async function hasExpired(db: Db, expiry: Expiry): Promise<boolean> {
  const { rows } = await sql`select 1 ${fromExpired(expiry)} limit 1`.execute(db);
  return rows.length > 0;
}

/** On PostgreSQL it passes over rows that another instance is deleting, or a caller renewing. */
async function deleteBatch(db: Db, expiry: Expiry): Promise<number> {
  const batch = sql`${fromExpired(expiry)} limit ${sql.lit(BATCH_SIZE)}`;
  const inBatch = isPostgres(db)
    ? sql`ctid = any(array(select ctid ${batch} for update skip locked))`
    : sql`rowid in (select rowid ${batch})`;
  const result = await sql`delete from ${sql.table(expiry.table)} where ${inBatch}`.execute(db);
  return Number(result.numAffectedRows);
}
