import type { ControlledTransaction } from "kysely";
import type { Db, Schema } from "./schema.ts";

/** How long a write waits for its turn before it is `unavailable`. */
export const WRITE_WAIT_MS = 15_000;

export type Transaction = ControlledTransaction<Schema>;

/** Reads and writes use separate connections, so a read never waits behind a write. */
export class Store {
  /** Sees committed rows only, and refuses to write. */
  readonly reader: Db;
  readonly #writer: Db;

  constructor(reader: Db, writer: Db) {
    this.reader = reader;
    this.#writer = writer;
  }

  /** Commits what `work` wrote, or rolls it back if it throws. Never nest two: SQLite has one writer. */
  write<T>(work: (db: Db) => Promise<T>): Promise<T> {
    return this.#writer.transaction().execute(work);
  }

  /** A transaction that the caller must commit or roll back. */
  begin(): Promise<Transaction> {
    return this.#writer.startTransaction().execute();
  }

  async close(): Promise<void> {
    await this.reader.destroy();
    await this.#writer.destroy();
  }
}
