import { setImmediate as yieldToOthers } from "node:timers/promises";
import type { Insertable } from "kysely";
import type { Db, Schema } from "./schema.ts";

const BATCH_SIZE = 200;

/** Slices a long job. SQLite answers without ever yielding, so this lets other callers in between. */
export async function* inBatches<T>(items: readonly T[]): AsyncGenerator<T[]> {
  for (let start = 0; start < items.length; start += BATCH_SIZE) {
    if (start > 0) await yieldToOthers();
    yield items.slice(start, start + BATCH_SIZE);
  }
}

export async function insertAll<Table extends keyof Schema>(
  db: Db,
  table: Table,
  rows: readonly Insertable<Schema[Table]>[],
): Promise<void> {
  for await (const batch of inBatches(rows)) {
    await db.insertInto(table).values(batch).execute();
  }
}
