import { sql } from "kysely";
import { z } from "zod";
import { isOperator } from "../../access/caller.ts";
import { permissionDenied } from "../../access/guard.ts";
import { type Condition, EVERY_ROW } from "../../access/visibility.ts";
import { type Access, accountIdIn, anywhere } from "../../catalog/access-rules.ts";
import { query } from "../../catalog/declare.ts";
import { Id, Instant, Time } from "../../catalog/fields.ts";
import { pageArguments, pageOf, pageSchema } from "../../catalog/paging.ts";
import type { Row } from "../../catalog/rows.ts";
import { subjectName } from "./subjects.ts";

const AuditEvent = z
  .strictObject({
    id: z.string().describe("The event's UUID"),
    created_at: Time.describe("When it happened"),
    account_id: z.string().nullable().describe("Whose trail it is in; null for the operator's"),
    request_id: z.string().describe("The request that caused it"),
    function: z.string().describe("What was called"),
    interface: z.string().describe("How it was called, such as rest, execute, a2a or mcp"),
    subject_type: z.string().describe("What the caller was"),
    subject_id: z.string().describe("The caller's UUID"),
    subject_name: z.string().nullable().describe("Its address or name, unless it has been deleted"),
    resource_type: z.string().nullable().describe("The type of what it acted on"),
    resource_id: z.string().nullable().describe("What it acted on"),
    result_id: z.string().nullable().describe("The id in the result, such as that of what it made"),
    arguments: z.record(z.string(), z.unknown()).describe("As sent, without secrets or files"),
    outcome: z.string().describe("succeeded or refused"),
    error_code: z.string().nullable().describe("Why it was refused"),
  })
  .meta({ title: "AuditEvent" });

const inSomeAccount = anywhere("account", "audit.view");

/** The operator also reads the events of no account, and those of deleted accounts. */
const readsTrail: Access<Condition> = {
  ...inSomeAccount,
  async check(asking) {
    if (isOperator(asking.caller)) return EVERY_ROW;
    const key = accountIdIn(asking.input);
    if (key) {
      const isOnAccount = await asking.guard.requireWithin(key, "audit.view");
      if (!isOnAccount) throw permissionDenied("audit.view", "account");
      return sql`account_id = ${key}`;
    }
    return sql`account_id in (select id from accounts where ${await inSomeAccount.check(asking)})`;
  },
};

function present(
  row: Row<"audit_events"> & { subject_name: string | null },
): z.input<typeof AuditEvent> {
  const outcome = row.error_code === null ? "succeeded" : "refused";
  return { ...row, arguments: JSON.parse(row.arguments), outcome };
}

export const listAudit = query({
  name: "audit.list",
  summary: "List every write and refused write, newest first.",
  route: "GET /v1/public/audit",
  access: readsTrail,
  input: z.strictObject({
    account_id: Id.optional().describe("Only this account's; by default all that you may read"),
    function: z.string().optional().describe("Only calls of this function"),
    subject_id: Id.optional().describe("Only this caller's"),
    request_id: z.string().optional().describe("Only what this request caused"),
    since: Instant.optional().describe("Only from this time on"),
    ...pageArguments,
  }),
  output: pageSchema(AuditEvent),
  example: {
    arguments: { account_id: "<account_id>", function: "auth.groups.create" },
    after: ["auth.groups.create"],
  },
  run(context) {
    const { db, input, target: readable } = context;
    let from = db.selectFrom("audit_events").where(readable);
    for (const column of ["account_id", "function", "subject_id", "request_id"] as const) {
      const value = input[column];
      if (value !== undefined) from = from.where(column, "=", value);
    }
    if (input.since) from = from.where("created_at", ">=", input.since);
    return pageOf(context, {
      table: "audit_events",
      from,
      select: (events) =>
        events.selectAll().select(subjectName("audit_events.subject_id").as("subject_name")),
      present: (rows) => rows.map(present),
      newestFirst: true,
    });
  },
});
