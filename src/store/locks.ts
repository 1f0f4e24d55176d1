import { PostgresAdapter, sql } from "kysely";
import type { Db } from "./schema.ts";

// Locks last until the transaction ends. SQLite needs none: it has one writer at a time.

export function isPostgres(db: Db): boolean {
  return db.getExecutor().adapter instanceof PostgresAdapter;
}

/** Makes transactions that take the same name run one after another. */
export async function lock(db: Db, name: string): Promise<void> {
  if (!isPostgres(db)) return;
  await sql`select pg_advisory_xact_lock(hashtextextended(${name}, 0))`.execute(db);
}

/** Makes writes to one account run one after another, so that a handler may check and then write. */
export async function lockAccount(db: Db, id: string): Promise<void> {
  if (!isPostgres(db)) return;
  await db.selectFrom("accounts").select("id").where("id", "=", id).forNoKeyUpdate().execute();
}
