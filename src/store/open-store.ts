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
export async function openStore({ dataDir, databaseUrl }: StoreLocation): Promise<Store> {
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  return databaseUrl ? openPostgres(databaseUrl) : openSqlite(sqlitePath(dataDir));
}

async function openPostgres(url: string): Promise<Store> {
  const { connectPostgres } = await import("./postgres/connect.ts");
  const patient = await connectPostgres(url, { patient: true });
  await migrate(patient).finally(() => patient.close());
  return connectPostgres(url);
}

async function openSqlite(path: string): Promise<Store> {
  const { connectSqlite } = await import("./sqlite/connect.ts");
  const store = await connectSqlite(path);
  try {
    await migrate(store);
    return store;
  } catch (error) {
    await store.close();
    throw error;
  }
}
