import type { Command } from "commander";
import { LOCATION_SETTINGS } from "../data-folder.ts";
import { addSettings, readSettings } from "../settings.ts";
import { MAIL_SETTINGS } from "./settings.ts";

export function addMailCommand(program: Command): void {
  const mail = program.command("mail").description("Carry mail with Postfix and Dovecot.");

  const serve = mail
    .command("serve")
    .description("Run Postfix and Dovecot, answering their lookups from the database. Needs root.");
  addSettings(serve, MAIL_SETTINGS).action(async () => {
    const options = readSettings(serve, MAIL_SETTINGS);
    const { serveMailUntilStopped } = await import("./serve.ts");
    await serveMailUntilStopped(options);
  });

  const where = { dataDir: LOCATION_SETTINGS.dataDir };
  const queue = mail
    .command("queue")
    .description("List the mail that is waiting, and why. Needs root.")
    .option("--flush", "Try all of it again now")
    .option("--json", "Print one JSON object for each message");
  addSettings(queue, where).action(async (flags) => {
    const { showQueue } = await import("./queue.ts");
    showQueue(readSettings(queue, where).dataDir, flags);
  });
}
