import type { Insertable } from "kysely";
import type { Caller } from "../access/caller.ts";
import { Guard, type Touched } from "../access/guard.ts";
import type { ApiError } from "../errors/api-error.ts";
import { inBatches } from "../store/batches.ts";
import type { Db, Row } from "../store/schema.ts";
import { newId, now } from "../store/stamps.ts";
import type { Store } from "../store/store.ts";
import type { Call } from "./call.ts";
import { Id } from "./fields.ts";
import { isRecord } from "./parse-input.ts";
import { withoutSecrets } from "./secrets.ts";

const LONGEST_ARGUMENT = 2000;

export interface Outcome {
  readonly touched: Touched | undefined;
  /** Further accounts whose trail shows the call. */
  readonly affected?: Iterable<string>;
  readonly result?: unknown;
}

/** What the trail keeps of a call, which is small however large its arguments were. */
function describe(call: Call, error_code: string | null) {
  return {
    request_id: call.requestId,
    function: call.fn.name,
    interface: call.via,
    subject_type: call.caller.subjectType,
    subject_id: call.caller.subjectId,
    arguments: JSON.stringify(recordedArguments(call)),
    error_code,
  };
}

export function recordWrite(db: Db, call: Call, outcome: Outcome): Promise<void> {
  return insertRows(db, describe(call, null), outcome);
}

/** One row for each account concerned, or one that only the operator sees when there is none. */
async function insertRows(
  db: Db,
  description: ReturnType<typeof describe>,
  { touched, affected, result }: Outcome,
): Promise<void> {
  const accountIds = new Set<string | null>(affected);
  if (touched?.accountId || accountIds.size === 0) accountIds.add(touched?.accountId ?? null);

  const event = {
    ...description,
    created_at: now(),
    resource_type: touched?.type ?? null,
    resource_id: touched?.id ?? null,
    result_id: isRecord(result) && typeof result.id === "string" ? result.id : null,
  };
  for await (const batch of inBatches([...accountIds])) {
    const rows = batch.map((account_id) => ({ id: newId(), account_id, ...event }));
    await db.insertInto("audit_events").values(rows).execute();
  }
}

/** For a change that no function makes, such as a login or following a one-time link. */
export async function recordEvent(
  db: Db,
  event: Omit<Insertable<Row<"audit_events">>, "id" | "created_at">,
): Promise<void> {
  await db
    .insertInto("audit_events")
    .values({ id: newId(), created_at: now(), ...event })
    .execute();
}

/** The refusal is what the caller must hear, so a failure to record it does not replace it. */
export async function recordRefusal(
  store: Store,
  call: Call,
  touched: Touched | undefined,
  { code }: ApiError,
): Promise<void> {
  if (code === "unavailable") return;
  const record = refusalRecorder(call, touched, code);
  const held = call.program?.transaction;
  if (held) held.afterwards(record);
  else await store.write(record, call.caller.subjectId).catch(() => {});
}

/** Keeps no hold on the call's arguments, since a program may have thousands of these waiting. */
function refusalRecorder(call: Call, touched: Touched | undefined, code: string) {
  const { caller } = call;
  const description = describe(call, code);
  const { data: named } = Id.safeParse(isRecord(call.arguments) && call.arguments.account_id);
  return async (db: Db) =>
    insertRows(db, description, { touched: touched ?? (await ownAccount(db, caller, named)) });
}

/** A refusal goes in an account's trail only if its caller is one of that account's own. */
async function ownAccount(db: Db, caller: Caller, id?: string): Promise<Touched | undefined> {
  if (!id || !(await new Guard(db, caller, false).isMemberOf(id))) return undefined;
  return { type: "account", id, accountId: id };
}

/** Unknown arguments are left out: a misspelt `password` is still a password. */
function recordedArguments({ fn, arguments: given }: Call): unknown {
  const known = Object.entries(isRecord(given) ? given : {})
    .filter(([name]) => Object.hasOwn(fn.input.shape, name))
    .map(([name, value]) => [name, abridged(name, value)]);
  return withoutSecrets(fn, Object.fromEntries(known));
}

/** A file is never kept, since its rows may concern other accounts than the one that reads it. */
function abridged(name: string, value: unknown): unknown {
  if (typeof value === "string") {
    const isKept = name !== "csv" && value.length <= LONGEST_ARGUMENT;
    return isKept ? value : `(${value.length} characters)`;
  }
  if (fits(value, { room: LONGEST_ARGUMENT })) return value;
  return `(${Object.keys(value as object).length} items)`;
}

/** Stops as soon as the room is used up, however large or deep the value is. */
function fits(value: unknown, budget: { room: number }): boolean {
  if (typeof value !== "object" || value === null) {
    budget.room -= String(value).length;
    return budget.room >= 0;
  }
  return Object.entries(value).every(
    ([key, inner]) => fits(`"${key}":`, budget) && fits(inner, budget),
  );
}
