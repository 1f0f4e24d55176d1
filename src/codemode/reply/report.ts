import type { ProgramError } from "../../python/contract.ts";
import type { CutJson } from "./cut-json.ts";

export type CallStatus = "completed" | "failed" | "rolled_back" | "simulated";

/** One catalog call. Its texts are JSON, made once and spliced into the reply. */
export interface CallRecord {
  readonly index: number;
  readonly name: string;
  readonly isWrite: boolean;
  status: CallStatus;
  readonly errorJson?: string;
  /** Let go once the results together are longer than a reply can be. */
  resultJson?: string;
  resultBytes?: number;
  /** A write's result, cut down to its ids and secrets. */
  readonly summaryJson?: string;
  /** The names of the result's fields that hold a secret. */
  readonly secrets?: readonly string[];
}

/** All that a program did, as plain data, from which a reply of any length can be written. */
export interface Report {
  readonly requestId: string;
  readonly isBrief: boolean;
  readonly value: CutJson;
  readonly stdout: string;
  readonly calls: readonly CallRecord[];
  readonly error?: ProgramError;
  readonly variablesNotKept?: readonly string[];
  readonly secretsWithheld?: true;
}

export const NO_VALUE: CutJson = { json: "null" };
