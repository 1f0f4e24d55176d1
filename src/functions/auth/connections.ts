import { z } from "zod";
import type { Caller } from "../../access/caller.ts";
import { loggedIn } from "../../catalog/access-rules.ts";
import { command, query } from "../../catalog/declare.ts";
import { Empty, Id, Time } from "../../catalog/fields.ts";
import { type Db, now } from "../../catalog/rows.ts";
import { notFound } from "../../errors/api-error.ts";

const Connection = z
  .strictObject({
    id: z.string().describe("The connection's UUID"),
    client_name: z.string().describe("The name that the client gave itself"),
    redirect_uri: z.string().describe("Where the consent was sent"),
    read_only: z.boolean().describe("Whether it is refused every write"),
    account_ids: z.array(z.string()).nullable().describe("The only accounts it reaches, if chosen"),
    created_at: Time.describe("When it was allowed"),
    refreshed_at: Time.nullable().describe("When it was last given an access token"),
    expires_at: Time.nullable().describe("When it ends unless it is refreshed"),
  })
  .meta({ title: "Connection" });

/** A client sees only its own connection, whose bounds would mean little if it could end others. */
function connectionsOf(db: Db, caller: Caller) {
  const all = db
    .selectFrom("tokens")
    .innerJoin("oauth_connections as connections", "connections.id", "tokens.id")
    .where("subject_id", "=", caller.subjectId)
    .where("tokens.expires_at", ">", now());
  return caller.tokenKind === "oauth" ? all.where("tokens.id", "=", caller.credentialId) : all;
}

const asUser = loggedIn(
  (caller) => caller.subjectType === "user",
  "Only users have OAuth connections.",
);

const list = query({
  name: "auth.connections.list",
  summary: "List the OAuth clients that this user has allowed.",
  notes: "An OAuth client sees only its own connection.",
  route: "GET /v1/public/auth/connections",
  access: asUser,
  input: z.strictObject({}),
  output: z.array(Connection),
  example: { arguments: {} },
  async run({ db, caller }) {
    const rows = await connectionsOf(db, caller)
      .innerJoin("oauth_clients", "oauth_clients.id", "client_id")
      .select(["tokens.id", "name as client_name", "redirect_uri", "read_only", "account_ids"])
      .select(["connections.created_at", "refreshed_at", "tokens.expires_at"])
      .orderBy("connections.created_at")
      .orderBy("tokens.id")
      .execute();
    return rows.map((row) => ({
      ...row,
      read_only: row.read_only === 1,
      account_ids: row.account_ids === null ? null : JSON.parse(row.account_ids),
    }));
  },
});

const revoke = command({
  name: "auth.connections.revoke",
  summary: "Cut off an OAuth client. Its access and refresh tokens stop working at once.",
  route: "DELETE /v1/public/auth/connections/{connection_id}",
  access: asUser,
  input: z.strictObject({ connection_id: Id.describe("An id from auth.connections.list") }),
  output: Empty,
  example: { arguments: { connection_id: "<connection_id>" } },
  destroys: () => 1,
  async run({ db, caller, input, affects }) {
    const ended = await db
      .deleteFrom("tokens")
      .where("id", "=", input.connection_id)
      .where("id", "in", connectionsOf(db, caller).select("tokens.id"))
      .returning("account_ids")
      .executeTakeFirst();
    if (!ended) throw notFound("connection");
    for (const accountId of JSON.parse(ended.account_ids ?? "[]")) affects(accountId);
    return {};
  },
});

export const connectionFunctions = [list, revoke];
