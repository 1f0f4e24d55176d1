import type { Command } from "commander";
import { LOCATION_SETTINGS } from "../data-folder.ts";
import { addSettings, readSettings } from "../settings.ts";

const FROM_PROMPT = "The password is read from a prompt, or from stdin.";

export function addOperatorUserCommand(program: Command): void {
  addPersonCommand(program, "operator-user", "addOperatorUser")
    .summary("Add a person who is an operator, straight in the database.")
    .description(`Add a person who is an operator, straight in the database. ${FROM_PROMPT}`);
}

export function addResetPasswordCommand(program: Command): void {
  addPersonCommand(program, "reset-password", "resetPassword")
    .summary("Give a user a new password, straight in the database.")
    .description(`Give a user a new password, and end their logins. ${FROM_PROMPT}`);
}

function addPersonCommand(
  program: Command,
  name: string,
  work: keyof typeof import("../people.ts"),
): Command {
  const command = program
    .command(name)
    .argument("<email>", "The address that the user logs in with");
  return addSettings(command, LOCATION_SETTINGS).action(async (email: string) => {
    const { locate, requireDatabase, withStore } = await import("../stored-data.ts");
    const people = await import("../people.ts");
    const location = locate(readSettings(command, LOCATION_SETTINGS));
    if (work === "resetPassword") requireDatabase(location);
    console.log(await withStore(location, (store) => people[work](store, email)));
  });
}
