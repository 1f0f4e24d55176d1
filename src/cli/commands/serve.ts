import type { Command } from "commander";
import { readServeOptions, SERVE_SETTINGS } from "../serve-options.ts";
import { addSettings } from "../settings.ts";

export function addServeCommand(program: Command): void {
  const command = program
    .command("serve")
    .description("Bring the database up to date and serve everything on one port.");

  addSettings(command, SERVE_SETTINGS).action(async () => {
    const options = readServeOptions(command);
    const { serveUntilStopped } = await import("../serve-until-stopped.ts");
    await serveUntilStopped(options);
  });
}
