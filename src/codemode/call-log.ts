import type { CatalogFunction } from "../catalog/declare.ts";
import { holdsSecret } from "../catalog/secrets.ts";
import type { CallRecord, CallStatus } from "./reply/report.ts";
import { summarize } from "./reply/summarize.ts";

/** A program's calls in order. It holds no more of their results than one reply could carry. */
export class CallLog {
  readonly calls: CallRecord[] = [];
  /** Of the last call that succeeded. */
  lastResultJson: string | undefined;

  #resultsRoom: number;
  #summariesRoom: number;

  constructor(replyBytes: number) {
    this.#resultsRoom = replyBytes;
    this.#summariesRoom = replyBytes;
  }

  addRead(name: string, resultJson: string): void {
    this.#add({ index: this.calls.length, name, isWrite: false, status: "completed" }, resultJson);
  }

  addWrite(fn: CatalogFunction, result: unknown, resultJson: string): void {
    const record = writeRecord(this.calls.length, fn, result);
    // Secrets are few and short, and could not be had again.
    this.#summariesRoom -= record.summaryJson.length;
    const isKept = this.#summariesRoom >= 0 || record.secrets !== undefined;
    this.#add(isKept ? record : { ...record, summaryJson: undefined }, resultJson);
  }

  addFailure(name: string, isWrite: boolean, error: object): void {
    const errorJson = JSON.stringify(error);
    this.calls.push({ index: this.calls.length, name, isWrite, status: "failed", errorJson });
  }

  /** For when the writes that succeeded did not commit. */
  markWrites(status: CallStatus): void {
    for (const call of this.calls) {
      if (call.isWrite && call.status === "completed") call.status = status;
    }
  }

  /** A brief reply has no use for them, and an idempotency key would store them. */
  forgetResults(): void {
    for (const call of this.calls) call.resultJson = undefined;
  }

  #add(record: CallRecord, resultJson: string): void {
    this.lastResultJson = resultJson;
    record.resultBytes = Buffer.byteLength(resultJson);
    this.#resultsRoom -= record.resultBytes;
    if (this.#resultsRoom >= 0) record.resultJson = resultJson;
    this.calls.push(record);
  }
}

export function writeRecord(index: number, fn: CatalogFunction, result: unknown) {
  const secrets = holdsSecret(fn, result) ? fn.secrets : undefined;
  const summaryJson = JSON.stringify(summarize(result, secrets ?? []));
  return {
    index,
    name: fn.name,
    isWrite: true,
    status: "completed",
    summaryJson,
    secrets,
  } as const;
}
