import { indentJson, memberText } from "../../text/json-text.ts";
import type { Json } from "../client/connection.ts";
import { printableLine, printableText } from "./printable.ts";

interface CallEntry {
  readonly function: string;
  readonly status: "completed" | "failed" | "rolled_back" | "simulated";
  readonly result?: unknown;
}

/** A brief reply of `/v1/execute`, whose `responses` are its writes and its failed calls. */
export interface ProgramReply {
  readonly status: "completed" | "failed";
  readonly result?: { readonly last_value?: unknown; readonly stdout?: string };
  readonly responses: readonly CallEntry[];
  readonly error?: {
    readonly code: string;
    readonly type: string;
    readonly message: string;
    readonly line?: number | null;
    readonly hint?: string;
  };
  readonly truncated?: unknown;
  readonly variables_not_kept?: readonly string[];
}

const HEADINGS = {
  completed: "Committed",
  rolled_back: "Rolled back",
  simulated: "Dry run, so not committed",
};

/** The program's answer goes to stdout, and the account of what happened to stderr. */
export function printProgramReply({ value: reply, source }: Json<ProgramReply>): void {
  const { stdout = "", last_value: value = null } = reply.result ?? {};
  process.stdout.write(printableText(stdout));
  if (value !== null && !reply.error) {
    if (stdout && !stdout.endsWith("\n")) console.log();
    const shown = typeof value === "string" ? value : indentJson(memberText(source, "last_value"));
    console.log(printableText(shown));
  }
  for (const line of [...errorLines(reply), ...writeLines(reply), ...noteLines(reply)]) {
    console.error(printableLine(line));
  }
}

function errorLines({ error }: ProgramReply): string[] {
  if (!error) return [];
  const place = error.line ? `line ${error.line}: ` : "";
  const cause = `error: ${place}${error.type}: ${error.message} (${error.code})`;
  return error.hint ? [cause, `hint: ${error.hint}`] : [cause];
}

function writeLines({ responses, error, truncated }: ProgramReply): string[] {
  const lines = Object.entries(HEADINGS).flatMap(([status, heading]) => {
    const writes = responses.filter((entry) => entry.status === status);
    if (writes.length === 0) return [];
    return [
      `${heading}: ${writes.length} ${writes.length === 1 ? "write" : "writes"}`,
      ...writes.map((write) => `  ${write.function} ${JSON.stringify(write.result) ?? ""}`),
    ];
  });
  const mayHaveCommitted = truncated || responses.some((entry) => entry.status === "completed");
  return error && !mayHaveCommitted ? [...lines, "No write was committed."] : lines;
}

function noteLines({ truncated, variables_not_kept: notKept }: ProgramReply): string[] {
  return [
    ...(truncated ? [`note: The reply was cut: ${JSON.stringify(truncated)}`] : []),
    ...(notKept ? [`note: Variables not kept: ${notKept.join(", ")}`] : []),
  ];
}
