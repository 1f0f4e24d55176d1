import { setTimeout as sleep } from "node:timers/promises";
import type { DatabaseConnection, Driver } from "kysely";
import { WRITE_WAIT_MS } from "../store.ts";
import { isLocked, type SqliteConnection, type WritingConnection } from "./connection.ts";
import { commitLarge } from "./large-commit.ts";

const LARGE_WRITE_ROWS = 5000;

/** Every statement runs to its end at once, so any number of readers can share one connection. */
export class SharedDriver<Connection extends SqliteConnection> implements Driver {
  protected readonly connection: Connection;

  constructor(connection: Connection) {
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

/** The store hands it one transaction at a time. Waiting never blocks the event loop. */
export class WritingDriver extends SharedDriver<WritingConnection> {
  override beginTransaction(): Promise<void> {
    this.connection.rowsWritten = 0;
    return whenUnlocked(() => this.connection.exec("begin immediate"));
  }

  override async commitTransaction(): Promise<void> {
    this.connection.requireTransaction();
    try {
      if (this.connection.rowsWritten > LARGE_WRITE_ROWS) await commitLarge(this.connection);
      else this.connection.commit();
    } finally {
      await this.rollbackTransaction();
    }
  }

  override async rollbackTransaction(): Promise<void> {
    if (this.connection.inTransaction) this.connection.exec("rollback");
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
