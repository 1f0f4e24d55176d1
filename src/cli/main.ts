#!/usr/bin/env node
import { Command } from "commander";
import { VERSION } from "../version.ts";
import { addBackupCommand } from "./commands/backup.ts";
import { addOperatorTokenCommand } from "./commands/operator-token.ts";
import { addOperatorUserCommand, addResetPasswordCommand } from "./commands/people.ts";
import { addRunCommand } from "./commands/run.ts";
import { addServeCommand } from "./commands/serve.ts";
import { reportFailure } from "./failures.ts";
import { addFunctionCommands } from "./functions/commands.ts";
import { readManifest } from "./functions/manifest.ts";
import { addMailCommand } from "./mail/command.ts";

// Every command pays for what this file imports, so a command that needs the store or the server
// loads it with `import()` inside its action.
const COMMANDS = [
  addServeCommand,
  addMailCommand,
  addRunCommand,
  addOperatorTokenCommand,
  addOperatorUserCommand,
  addResetPasswordCommand,
  addBackupCommand,
];

const EPILOGUE = `
Client commands find a server that runs on this machine by themselves.
For another one, set BOXWRIGHT_URL and BOXWRIGHT_TOKEN.
Exit codes: 0 done, 1 failed, 2 wrong usage.`;

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  process.exit(error.code === "EPIPE" ? undefined : reportFailure(error, false));
});

const words = process.argv.slice(2);
const program = new Command("boxwright")
  .description("A self-hosted, multi-tenant mail control plane for AI agents.")
  .version(VERSION)
  .enablePositionalOptions()
  .exitOverride()
  .addHelpText("after", EPILOGUE);

try {
  for (const addCommand of COMMANDS) addCommand(program);
  addFunctionCommands(program.commandsGroup("Functions:"), readManifest(), words);
  await program.parseAsync(words, { from: "user" });
} catch (error) {
  process.exitCode = reportFailure(error, words.includes("--json"));
}
