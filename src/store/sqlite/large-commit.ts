import { once } from "node:events";
import { open } from "node:fs/promises";
import { createRequire } from "node:module";
import { Worker } from "node:worker_threads";
import { DatabaseDown } from "../failures.ts";
import type { WritingConnection } from "./connection.ts";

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
export async function commitLarge(connection: WritingConnection): Promise<void> {
  await flush(`${connection.path}-wal`).catch((error) => {
    throw new DatabaseDown(error);
  });

  connection.exec("pragma wal_autocheckpoint = 0");
  try {
    connection.commit();
  } finally {
    connection.exec(`pragma wal_autocheckpoint = ${CHECKPOINT_AFTER}`);
  }

  // The commit stands either way, and the next one checkpoints what this did not.
  await checkpoint(connection.path).catch(() => {});
}

async function flush(path: string): Promise<void> {
  const file = await open(path, "r+");
  await file.datasync().finally(() => file.close());
}

async function checkpoint(path: string): Promise<void> {
  const driver = createRequire(import.meta.url).resolve("@photostructure/sqlite");
  const workerData = { driver, path };
  await once(new Worker(CHECKPOINT_PROGRAM, { eval: true, execArgv: [], workerData }), "exit");
}
