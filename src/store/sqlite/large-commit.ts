import { once } from "node:events";
import { open } from "node:fs/promises";
import { createRequire } from "node:module";
import { Worker } from "node:worker_threads";
import type { SqliteConnection } from "./connection.ts";

/** SQLite's own default, in pages. */
const CHECKPOINT_AFTER = 1000;

const CHECKPOINT_PROGRAM = `
  const { driver, path } = require("node:worker_threads").workerData;
  const database = new (require(driver).DatabaseSync)(path);
  database.exec("pragma busy_timeout = 2000; pragma wal_checkpoint(truncate)");
  database.close();
`;

/**
 * Commits as durably as ever, but keeps the disk work off the event loop: flushing and
 * checkpointing an import's log would otherwise hold up every read for half a second.
 */
export async function commitLarge(connection: SqliteConnection): Promise<void> {
  const log = await open(`${connection.path}-wal`, "r+");
  await log.datasync().finally(() => log.close());

  connection.exec("pragma wal_autocheckpoint = 0");
  try {
    connection.exec("commit");
  } finally {
    connection.exec(`pragma wal_autocheckpoint = ${CHECKPOINT_AFTER}`);
  }

  const driver = createRequire(import.meta.url).resolve("@photostructure/sqlite");
  const workerData = { driver, path: connection.path };
  const worker = new Worker(CHECKPOINT_PROGRAM, { eval: true, execArgv: [], workerData });
  // The commit stands either way, and the next one checkpoints what this did not.
  await once(worker, "exit").catch(() => {});
}
