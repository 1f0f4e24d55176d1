import { SetupError } from "../errors/setup-error.ts";
import { lock } from "./locks.ts";
import { MIGRATIONS } from "./migrations/index.ts";
import { schemaWriter } from "./migrations/schema-writer.ts";
import type { Db } from "./schema.ts";
import { now } from "./stamps.ts";
import type { Store } from "./store.ts";

type History = { migrations: { name: string; applied_at: string } };

/** Applies what is missing in one transaction, under a lock that other instances wait for. */
export async function migrate(store: Store): Promise<void> {
  if ((await pendingMigrations(store.reader)).length === 0) return;

  await store.write(async (db) => {
    await lock(db, "migrations");
    const pending = await pendingMigrations(db);
    const writer = schemaWriter(db);
    await writer.run(
      "create table if not exists migrations (name text primary key, applied_at text not null)",
    );
    for (const [name, apply] of pending) {
      await apply(writer);
      const applied = { name, applied_at: now() };
      await db.withTables<History>().insertInto("migrations").values(applied).execute();
    }
  });
}

async function pendingMigrations(db: Db): Promise<typeof MIGRATIONS> {
  const applied = await appliedMigrations(db);
  const unknown = applied.filter((name) => !MIGRATIONS.some(([known]) => known === name));
  if (unknown.length > 0) {
    throw new SetupError(
      `This database was written by a newer release of Boxwright (it has ${unknown.join(", ")}). ` +
        "Nothing was changed. Upgrade Boxwright to open it.",
    );
  }
  return MIGRATIONS.filter(([name]) => !applied.includes(name));
}

async function appliedMigrations(db: Db): Promise<string[]> {
  if (!(await schemaWriter(db).hasTable("migrations"))) return [];
  const rows = await db.withTables<History>().selectFrom("migrations").select("name").execute();
  return rows.map((row) => row.name);
}
