import { randomUUID } from "node:crypto";
import { renameSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import envPaths from "env-paths";
import type { Settings } from "./settings.ts";
import { someText, urlWith } from "./value-readers.ts";

export const LOCATION_SETTINGS = {
  dataDir: {
    takes: "folder",
    help: "The server's data folder; by default the user's",
    read: (text) => resolve(someText(text)),
  },
  databaseUrl: {
    takes: "url",
    help: "A PostgreSQL database; without one, SQLite in the data folder",
    read: urlWith("postgres", "postgresql"),
  },
} satisfies Settings;

/** Sample data has a folder of its own, so that it never mixes with real data. */
export function defaultDataDir({ demo }: { demo: boolean }): string {
  return envPaths("boxwright", { suffix: demo ? "demo" : "" }).data;
}

export function savedTokenPath(dataDir: string): string {
  return join(dataDir, "operator.token");
}

/** Only its owner can read the file, and nobody sees it half written. */
export function writePrivateFile(path: string, text: string): void {
  const draft = `${path}.${randomUUID()}.tmp`;
  writeFileSync(draft, text, { mode: 0o600, flush: true });
  renameSync(draft, path);
}
