import { existsSync } from "node:fs";
import { SetupError } from "../errors/setup-error.ts";
import { openStore, type StoreLocation, sqlitePath } from "../store/open-store.ts";
import type { Store } from "../store/store.ts";
import { defaultDataDir, type LOCATION_SETTINGS } from "./data-folder.ts";
import type { ValuesOf } from "./settings.ts";

// For the commands that work straight on the database, with or without a server beside them.

/** With no settings: the user's data folder, or the demo's if only that one has been used. */
export function locate({
  dataDir,
  databaseUrl,
}: ValuesOf<typeof LOCATION_SETTINGS>): StoreLocation {
  const usual = defaultDataDir({ demo: false });
  const used = [usual, defaultDataDir({ demo: true })].find((dir) => existsSync(sqlitePath(dir)));
  return { dataDir: dataDir ?? used ?? usual, databaseUrl };
}

/** Keeps a mistyped folder from being taken for an empty database. */
export function requireDatabase({ dataDir, databaseUrl }: StoreLocation): void {
  if (databaseUrl || existsSync(sqlitePath(dataDir))) return;
  throw new SetupError(`There is no database in ${dataDir}. Name its folder with --data-dir.`);
}

export async function withStore<Result>(
  location: StoreLocation,
  work: (store: Store) => Promise<Result>,
): Promise<Result> {
  const store = await openStore(location);
  return work(store).finally(() => store.close());
}
