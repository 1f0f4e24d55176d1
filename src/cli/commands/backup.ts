import { existsSync } from "node:fs";
import type { Command } from "commander";
import { SetupError } from "../../errors/setup-error.ts";
import { LOCATION_SETTINGS } from "../data-folder.ts";
import { addSettings, readSettings } from "../settings.ts";

export function addBackupCommand(program: Command): void {
  const command = program
    .command("backup")
    .description("Write a consistent copy of the embedded database, even while the server runs.")
    .argument("<file>", "The copy, which must not exist yet");

  addSettings(command, LOCATION_SETTINGS).action(async (file: string) => {
    const { locate, requireDatabase } = await import("../stored-data.ts");
    const { keyPath } = await import("../../store/open-keyring.ts");
    const { sqlitePath } = await import("../../store/open-store.ts");
    const { backUpSqlite } = await import("../../store/sqlite/back-up.ts");

    const location = locate(readSettings(command, LOCATION_SETTINGS));
    const keyFile = keyPath(location.dataDir);
    const key = existsSync(keyFile) ? keyFile : "the server's secret key";
    if (location.databaseUrl) {
      throw new SetupError(`Back up PostgreSQL with pg_dump, and keep ${key} beside the dump.`);
    }
    requireDatabase(location);
    const database = sqlitePath(location.dataDir);
    backUpSqlite(database, file);
    console.log(`Copied ${database} to ${file}.`);
    console.log(`Keep a copy of ${key} beside it: the database does not open without that key.`);
  });
}
