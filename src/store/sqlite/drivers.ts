import { setTimeout as sleep } from "node:timers/promises";
import { Mutex, withTimeout } from "async-mutex";
import type { DatabaseConnection, Driver } from "kysely";
import { databaseBusy } from "../failures.ts";
import { WRITE_WAIT_MS } from "../store.ts";
import { isLocked, type SqliteConnection } from "./connection.ts";
import { commitLarge } from "./large-commit.ts";

const LARGE_WRITE_ROWS = 5000;

/** Every statement runs to its end at once, so any number of readers can share one connection. */
export class SharedDriver implements Driver {
  protected readonly connection: SqliteConnection;

  constructor(connection: SqliteConnection) {
    this.connection = connection;
  }

  async init(): Promise<void> {}

  async acquireConnection(): Promise<DatabaseConnection> {
    return this.connection;
  }

  async releaseConnection(): Promise<void> {}

  async beginTransaction(): Promise<void> {
    throw new Error("The reader takes no transactions.");
  }

  async commitTransaction(): Promise<void> {}

  async rollbackTransaction(): Promise<void> {}

  async destroy(): Promise<void> {
    this.connection.close();
  }
}

/** Hands the connection to one transaction at a time. Waiting never blocks the event loop. */
export class QueuedDriver extends SharedDriver {
  readonly #turn = withTimeout(new Mutex(), WRITE_WAIT_MS, databaseBusy(undefined));

  override async acquireConnection(): Promise<DatabaseConnection> {
    await this.#turn.acquire();
    return this.connection;
  }

  override async releaseConnection(): Promise<void> {
    this.#turn.release();
  }

  override beginTransaction(): Promise<void> {
    this.connection.rowsWritten = 0;
    return whenUnlocked(() => this.connection.exec("begin immediate"));
  }

  override async commitTransaction(): Promise<void> {
    try {
      if (this.connection.rowsWritten > LARGE_WRITE_ROWS) await commitLarge(this.connection);
      else this.connection.exec("commit");
    } finally {
      await this.rollbackTransaction();
    }
  }

  /** SQLite rolls back by itself on some failures, such as a full disk. */
  override async rollbackTransaction(): Promise<void> {
    if (this.connection.inTransaction) this.connection.exec("rollback");
  }

  override destroy(): Promise<void> {
    return this.#turn.runExclusive(() => super.destroy());
  }
}

/** Tries again while another process holds the write lock. */
export async function whenUnlocked(attempt: () => void): Promise<void> {
  const deadline = performance.now() + WRITE_WAIT_MS;
  for (;;) {
    try {
      return attempt();
    } catch (error) {
      if (!isLocked(error) || performance.now() > deadline) throw error;
      await sleep(2);
    }
  }
}
