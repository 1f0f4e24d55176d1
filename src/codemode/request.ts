import { z } from "zod";
import type { Origin } from "../catalog/call.ts";
import { word } from "../catalog/fields.ts";
import { parseInput } from "../catalog/parse-input.ts";
import { invalidArgument } from "../errors/api-error.ts";
import type { Limits } from "./limits.ts";

const Label = z.string().max(255, "must be at most 255 characters");

export const ExecuteRequest = z.strictObject({
  code: z.string().describe("The Python program"),
  request_id: Label.optional().describe("Echoed, and noted in the audit trail"),
  session_id: Label.optional().describe("Any name; variables are kept under it for 24 hours"),
  mode: word(["sequential", "atomic", "dry_run"]).default("sequential"),
  idempotency_key: z.string().optional().describe("A repeat gets the first reply"),
  responses: word(["all", "brief"]).optional(),
  max_deletes: z.int().min(0, "must not be negative").optional(),
});

export type ExecuteRequest = z.output<typeof ExecuteRequest>;

/** Who sent a program, and how to answer them. */
export interface Requester extends Origin {
  /** The longest reply that their interface carries. */
  readonly replyBytes: number;
  /** Whether the `session_id` is the interface's own idea, as a new A2A context is. */
  readonly isSessionMadeUp?: boolean;
  /** Aborts when they disconnect. Made on demand, since the quickest programs never need one. */
  abandoned(): AbortSignal;
  /** Takes a failure whose cause they are not shown. */
  logFault(error: unknown): void;
}

export function parseRequest(raw: unknown, { deletesCeiling }: Limits): ExecuteRequest {
  const request = parseInput(ExecuteRequest, raw);
  if ((request.max_deletes ?? 0) > deletesCeiling) {
    throw invalidArgument("max_deletes", `must be at most ${deletesCeiling} on this server`);
  }
  return request;
}
