import { type Command, Option } from "commander";
import { indentJson } from "../../text/json-text.ts";
import { CLIENT_SETTINGS, connect } from "../client/connect.ts";
import { readJson, send } from "../client/connection.ts";
import { UsageError } from "../failures.ts";
import { addSettings, readAs } from "../settings.ts";
import { readText } from "../terminal/input.ts";
import { printableText } from "../terminal/printable.ts";
import { type ProgramReply, printProgramReply } from "../terminal/program-reply.ts";
import { wholeNumber } from "../value-readers.ts";

interface Options {
  readonly file?: string;
  readonly dryRun?: true;
  readonly atomic?: true;
  readonly sessionId?: string;
  readonly idempotencyKey?: string;
  readonly maxDeletes?: number;
  readonly json?: true;
}

export function addRunCommand(program: Command): void {
  const command = program
    .command("run")
    .description("Run a Python program that calls functions.")
    .argument("[code]", "The program; without it or --file, stdin")
    .option("--file <file>", "Read the program from a file")
    .option("--dry-run", "Run it, then roll every write back")
    .addOption(new Option("--atomic", "Commit all of its writes or none").conflicts("dryRun"))
    .option("--session-id <name>", "Keep its variables for later programs with this name")
    .option("--idempotency-key <key>", "A repeat with the same key gives the first reply")
    .option("--max-deletes <number>", "Raise its limit on deletes", (text) =>
      readAs("--max-deletes", text, wholeNumber(0)),
    )
    .option("--json", "Print the exact reply, as JSON");

  addSettings(command, CLIENT_SETTINGS).action(async (code: string | undefined) => {
    const options = command.opts<Options>();
    const body = JSON.stringify({
      code: await sourceOf(code, options.file),
      mode: modeOf(options),
      session_id: options.sessionId,
      idempotency_key: options.idempotencyKey,
      max_deletes: options.maxDeletes,
      // A brief reply lists the writes alone, which is what the readable form reports.
      responses: options.json ? undefined : "brief",
    });
    const connection = await connect(command);
    const answer = await send(connection, { method: "POST", path: "/v1/execute", body });
    const reply = await readJson<ProgramReply>(connection, answer);

    if (reply.value.status === "failed") process.exitCode = 1;
    if (options.json) console.log(printableText(indentJson(reply.source)));
    else printProgramReply(reply);
  });
}

async function sourceOf(code: string | undefined, file: string | undefined): Promise<string> {
  if (code !== undefined && file !== undefined) {
    throw new UsageError("Give the program as an argument or with --file, not both.");
  }
  if (code !== undefined && code !== "-") return code;
  const isUnasked = code === undefined && file === undefined;
  const source = isUnasked && process.stdin.isTTY ? "" : await readText(file ?? "-");
  if (source === "")
    throw new UsageError("Give a program: as an argument, with --file or on stdin.");
  return source;
}

function modeOf({ dryRun, atomic }: Options): string {
  if (dryRun) return "dry_run";
  return atomic ? "atomic" : "sequential";
}
