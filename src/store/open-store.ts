import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { migrate } from "./migrate.ts";
import type { Store } from "./store.ts";

export interface StoreLocation {
  readonly dataDir: string;
  /** A PostgreSQL URL. Without one, SQLite in the data folder. */
  readonly databaseUrl?: string | undefined;
}

export function sqlitePath(dataDir: string): string {
  return join(dataDir, "boxwright.db");
}

/** Opens the database and brings it up to this release's format. */
export async function openStore(location: StoreLocation): Promise<Store> {
  const store = await connect(location);
  try {
    await migrate(store);
    return store;
  } catch (error) {
    await store.close();
    throw error;
  }
}

async function connect({ dataDir, databaseUrl }: StoreLocation): Promise<Store> {
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  if (databaseUrl) {
    const { connectPostgres } = await import("./postgres/connect.ts");
    return connectPostgres(databaseUrl);
  }
  const { connectSqlite } = await import("./sqlite/connect.ts");
  return connectSqlite(sqlitePath(dataDir));
}
