import { type Command, Option } from "commander";
import { LOCATION_SETTINGS } from "../data-folder.ts";
import { addSettings, readSettings } from "../settings.ts";
import { printResult } from "../terminal/results.ts";

interface Options {
  readonly name: string;
  readonly list?: true;
  readonly json?: true;
  readonly revoke?: string;
}

export function addOperatorTokenCommand(program: Command): void {
  const command = program
    .command("operator-token")
    .description("Make an operator token straight in the database, and print only that.")
    .option("--name <text>", "What the new token is for", "Operator")
    .addOption(new Option("--list", "List the live operator tokens instead").conflicts("name"))
    .addOption(new Option("--revoke <id>", "Revoke one instead").conflicts(["name", "list"]))
    .addOption(new Option("--json", "Print the list as JSON").conflicts("revoke"));

  addSettings(command, LOCATION_SETTINGS).action(async ({ name, list, json, revoke }: Options) => {
    const { locate, requireDatabase, withStore } = await import("../stored-data.ts");
    const tokens = await import("../operator-tokens.ts");
    const location = locate(readSettings(command, LOCATION_SETTINGS));
    if (list || revoke !== undefined) requireDatabase(location);

    await withStore(location, async (store) => {
      if (list) return printResult(await tokens.listOperatorTokens(store), { json });
      if (revoke === undefined) return console.log(await tokens.addOperatorToken(store, name));
      await tokens.revokeOperatorToken(store, revoke);
      console.log("Revoked.");
    });
  });
}
