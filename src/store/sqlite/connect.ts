import { closeSync, openSync } from "node:fs";
import {
  type Driver,
  Kysely,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
} from "kysely";
import { soleConnections } from "../compile-once.ts";
import type { Db } from "../schema.ts";
import { Store } from "../store.ts";
import { ReadingConnection, WritingConnection } from "./connection.ts";
import { SharedDriver, WritingDriver, whenUnlocked } from "./drivers.ts";

export async function connectSqlite(path: string): Promise<Store> {
  createPrivately(path);

  const reader = new ReadingConnection(path);
  const writer = new WritingConnection(reader);
  await whenUnlocked(() => writer.exec("pragma journal_mode = wal"));
  writer.exec("pragma synchronous = full; pragma foreign_keys = on; pragma cache_size = -16000");
  // The log grows for as long as a backup reads. This gives the space back afterwards.
  writer.exec("pragma journal_size_limit = 67108864");

  // Under WAL a reader is locked out only for the moment that another process recovers the log.
  reader.exec("pragma busy_timeout = 2000; pragma query_only = on; pragma cache_size = -16000");

  const reading = kyselyOn(new SharedDriver(reader));
  soleConnections.set(reading, reader);
  return new Store(reading, kyselyOn(new WritingDriver(writer)), 1);
}

/** An existing file is left unopened: closing it would drop this process's SQLite locks on it. */
function createPrivately(path: string): void {
  try {
    closeSync(openSync(path, "wx", 0o600));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  }
}

function kyselyOn(driver: Driver): Db {
  return new Kysely({
    dialect: {
      createDriver: () => driver,
      createAdapter: () => new SqliteAdapter(),
      createQueryCompiler: () => new SqliteQueryCompiler(),
      createIntrospector: (db) => new SqliteIntrospector(db),
    },
  });
}
