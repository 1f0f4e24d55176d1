import type { FullSize } from "./cut-json.ts";
import type { CallRecord, CallStatus, Report } from "./report.ts";

/** What a reply lacks. Each size is that of the whole, before it was cut. */
export interface Truncated {
  readonly results?: { readonly calls: number; readonly bytes: number };
  readonly responses?: { readonly shown: number; readonly total: number };
  readonly last_value?: FullSize;
  readonly stdout?: FullSize;
  readonly variables_not_kept?: { readonly length: number };
  readonly secrets?: readonly MissingSecret[];
  readonly writes?: Partial<Record<CallStatus, number>>;
  readonly hint: string;
}

export interface MissingSecret {
  readonly function: string;
  readonly fields: readonly string[];
  readonly first_index: number;
  calls: number;
}

/** The parts of a reply that can vary in length, as JSON. */
export interface Contents {
  readonly valueJson: string;
  readonly stdoutJson: string;
  readonly entries: readonly string[];
  readonly hasCallCounts: boolean;
  readonly truncated?: Truncated;
}

export function envelope(report: Report, contents: Contents): string {
  const { calls, error, variablesNotKept } = report;
  const stdout = report.stdout ? `,"stdout":${contents.stdoutJson}` : "";
  const ending = JSON.stringify({
    complexity_score: calls.length,
    call_counts:
      contents.hasCallCounts && calls.length > 0 ? countBy(calls, (call) => call.name) : undefined,
    error,
    variables_not_kept: variablesNotKept?.length ? variablesNotKept : undefined,
    secrets_withheld: report.secretsWithheld,
    truncated: contents.truncated,
  });
  return (
    `{"request_id":${JSON.stringify(report.requestId)},` +
    `"status":"${error ? "failed" : "completed"}",` +
    `"result":{"last_value":${contents.valueJson}${stdout}},` +
    `"responses":[${contents.entries.join(",")}],${ending.slice(1)}`
  );
}

export function entry(call: CallRecord, resultJson: string | undefined): string {
  const result = resultJson === undefined ? "" : `,"result":${resultJson}`;
  const error = call.errorJson === undefined ? "" : `,"error":${call.errorJson}`;
  const { index, name, status } = call;
  return `{"index":${index},"function":"${name}","status":"${status}"${result}${error}}`;
}

/** Whether a brief reply lists the call. */
export function isNotable(call: CallRecord): boolean {
  return call.isWrite || call.status === "failed";
}

export function countBy(
  calls: readonly CallRecord[],
  keyOf: (call: CallRecord) => string,
): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const call of calls) counts[keyOf(call)] = (counts[keyOf(call)] ?? 0) + 1;
  return counts;
}
