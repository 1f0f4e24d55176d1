import { fits } from "./cut-json.ts";
import { cutReply } from "./cut-reply.ts";
import { entry, envelope, isNotable } from "./envelope.ts";
import type { Report } from "./report.ts";

/** The reply as JSON text of at most `room` bytes. */
export function writeReply(report: Report, room: number): string {
  const whole = wholeReply(report);
  return whole !== undefined && fits(whole, room) ? whole : cutReply(report, room);
}

/** Nothing when a part was already let go for its length. */
function wholeReply(report: Report): string | undefined {
  const { calls, isBrief, value, stdout } = report;
  if (value.fullSize) return undefined;
  const entries: string[] = [];
  for (const call of isBrief ? calls.filter(isNotable) : calls) {
    const result = isBrief ? call.summaryJson : call.resultJson;
    if (result === undefined && call.status !== "failed") return undefined;
    entries.push(entry(call, result));
  }
  return envelope(report, {
    valueJson: value.json,
    stdoutJson: JSON.stringify(stdout),
    entries,
    hasCallCounts: isBrief,
  });
}
