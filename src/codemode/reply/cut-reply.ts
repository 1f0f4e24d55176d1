import { cutJson, cutText } from "./cut-json.ts";
import {
  countBy,
  entry,
  envelope,
  isNotable,
  type MissingSecret,
  type Truncated,
} from "./envelope.ts";
import type { CallRecord, Report } from "./report.ts";

const HINT =
  "Cut to fit. To read the rest, return fewer fields or a slice, such as rows[100:200], " +
  "or use a smaller page_size; with a session_id, variables stay for the next program.";
const WRITES_HINT = " Do not repeat the writes: audit.list shows them.";
const SECRETS_HINT = " A secret cannot be shown again: reset or rotate it, fewer at a time.";

/** Enough for the sizes in `truncated`, which are known only after cutting. */
const SIZES_BYTES = 250;
const MOST_NAMES = 20;

const bytes = Buffer.byteLength;

/**
 * A reply for a report that is too long. Echoed results go. The room then goes to secrets, which
 * cannot be shown again, and is next shared by the record of calls and the program's own answer.
 */
export function cutReply(full: Report, room: number): string {
  const report = withShortNames(full);
  const frame = envelope(report, {
    valueJson: "null",
    stdoutJson: "null",
    entries: [],
    hasCallCounts: true,
    truncated: describeLoss(full, new Map(), report.calls.filter(madeSecret)),
  });
  const free = room - bytes(frame) - SIZES_BYTES;

  // A program that lists its secrets itself does so in less room than the record of calls takes.
  let layout = layOut(report, free, free / 16);
  if (layout.lost.length > 0) {
    const answerFirst = layOut(report, free, free);
    if (answerFirst.lost.length < layout.lost.length) layout = answerFirst;
  }

  const { entries, stdout, value, lost } = layout;
  return envelope(report, {
    valueJson: value.json,
    stdoutJson: stdout.fullSize && stdout.json === "null" ? '""' : stdout.json,
    entries: report.calls.flatMap((call) => entries.get(call)?.text ?? []),
    hasCallCounts: true,
    truncated: {
      last_value: report.value.fullSize ?? value.fullSize,
      stdout: stdout.fullSize && { bytes: bytes(report.stdout) },
      ...describeLoss(full, entries, lost),
    },
  });
}

/** The answer is promised up to `promised` bytes. `lost` is the calls whose secrets show nowhere. */
function layOut(report: Report, free: number, promised: number) {
  const stdoutJson = JSON.stringify(report.stdout);
  const answerBytes = bytes(report.value.json + stdoutJson);
  const { entries, left } = chooseEntries(report, free, answerBytes, promised);
  const stdout = cutJson(stdoutJson, Math.max(left - bytes(report.value.json), left >> 1));
  const value = cutJson(report.value.json, left - bytes(stdout.json));

  const answer = value.json + stdout.json;
  const lost = report.calls.filter(
    (call) => madeSecret(call) && !entries.get(call)?.hasSummary && !showsSecrets(answer, call),
  );
  return { entries, stdout, value, lost };
}

function madeSecret(call: CallRecord): boolean {
  return call.secrets !== undefined;
}

function showsSecrets(answerJson: string, { summaryJson = "null", secrets }: CallRecord): boolean {
  let showsAll = true;
  JSON.parse(summaryJson, (key, value) => {
    if (secrets?.includes(key))
      showsAll &&= answerJson.includes(JSON.stringify(value).slice(1, -1));
    return value;
  });
  return showsAll;
}

/** A program chooses these texts, and could fill a reply with any one of them. */
function withShortNames(report: Report): Report {
  const { error, variablesNotKept } = report;
  return {
    ...report,
    error: error && {
      ...error,
      type: cutText(error.type, 100),
      message: cutText(error.message, 1500),
      hint: error.hint && cutText(error.hint, 500),
    },
    variablesNotKept: variablesNotKept?.slice(0, MOST_NAMES).map((name) => cutText(name, 100)),
  };
}

type Entries = Map<CallRecord, { readonly text: string; readonly hasSummary: boolean }>;

/** `left` is the room that remains for the program's answer. */
function chooseEntries(report: Report, free: number, answerBytes: number, promised: number) {
  const entries: Entries = new Map();
  let left = free;

  function add(calls: readonly CallRecord[], reserved: number): void {
    for (const call of calls) {
      if (entries.has(call)) continue;
      const summarized = entry(call, call.summaryJson);
      const hasRoom = bytes(summarized) < left - reserved;
      const text = hasRoom ? summarized : entry(call, undefined);
      if (bytes(text) >= left - reserved) return;
      entries.set(call, { text, hasSummary: hasRoom && call.summaryJson !== undefined });
      left -= bytes(text) + 1;
    }
  }

  const { calls, error } = report;
  const fatalCall = calls.filter((call) => call.index === error?.index);
  add(fatalCall, Math.min(answerBytes, free / 16));
  add(calls.filter(madeSecret), Math.min(answerBytes, promised));
  add(calls.filter(isNotable), Math.min(answerBytes, Math.max(left / 2, promised)));
  if (!report.isBrief) add(calls, answerBytes);
  return { entries, left };
}

function describeLoss(report: Report, entries: Entries, lost: readonly CallRecord[]): Truncated {
  const { calls, isBrief, variablesNotKept = [] } = report;
  const listed = isBrief ? calls.filter(isNotable) : calls;
  const unechoed = listed.filter(
    (call) => call.status !== "failed" && !(isBrief && entries.get(call)?.hasSummary),
  );
  const writes = calls.filter((call) => call.isWrite);
  const secrets = missingSecrets(lost);
  const hasCommitted = writes.some((call) => call.status === "completed");
  const resultBytes = unechoed.reduce((sum, call) => sum + (call.resultBytes ?? 0), 0);
  return {
    ...(unechoed.length > 0 && { results: { calls: unechoed.length, bytes: resultBytes } }),
    ...(entries.size < listed.length && {
      responses: { shown: entries.size, total: listed.length },
    }),
    ...(variablesNotKept.length > MOST_NAMES && {
      variables_not_kept: { length: variablesNotKept.length },
    }),
    ...(writes.length > 0 && { writes: countBy(writes, (call) => call.status) }),
    ...(secrets.length > 0 && { secrets }),
    hint: HINT + (hasCommitted ? WRITES_HINT + (secrets.length > 0 ? SECRETS_HINT : "") : ""),
  };
}

function missingSecrets(calls: readonly CallRecord[]): MissingSecret[] {
  const byFunction = new Map<string, MissingSecret>();
  for (const { name, secrets, index } of calls) {
    if (!secrets) continue;
    const missing = byFunction.get(name);
    if (missing) missing.calls++;
    else byFunction.set(name, { function: name, fields: secrets, first_index: index, calls: 1 });
  }
  return [...byFunction.values()];
}
