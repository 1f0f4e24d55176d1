import type { Caller } from "../../access/caller.ts";
import { requireSamePassword } from "../../access/sessions.ts";
import { generateSecret, hashSecret, storeToken } from "../../access/tokens.ts";
import type { User } from "../../access/users.ts";
import { recordEvent } from "../../catalog/audit.ts";
import { type Db, lock, now, secondsFromNow } from "../../catalog/rows.ts";
import { type Client, keepClient } from "./clients.ts";
import { LIFETIMES } from "./lifetimes.ts";

// A sign-in is a row in `tokens` whose secret nobody is told, and consent turns that row into a
// connection. Codes, refresh tokens and access tokens all cascade from it, so whatever ends a
// user's tokens, such as a new password, ends them too.

export interface Consent {
  readonly client: Client;
  readonly redirectUri: string;
  readonly readOnly: boolean;
  /** Null for every account that the user can reach. */
  readonly accountIds: readonly string[] | null;
}

/** Returns the hash that `findCaller` knows the sign-in by. */
export async function startSignIn(db: Db, user: User): Promise<string> {
  await requireSamePassword(db, user);
  const secret = generateSecret("bwo");
  await storeToken(db, secret, {
    kind: "oauth",
    subject_type: "user",
    subject_id: user.id,
    expires_at: secondsFromNow(LIFETIMES.signIn),
  });
  return hashSecret(secret);
}

/** A sign-in makes one connection: a second consent, as from a double click, changes nothing. */
export async function connect(
  db: Db,
  { tokenId: id }: Caller,
  { client, redirectUri: redirect_uri, readOnly, accountIds }: Consent,
  requestId: string,
): Promise<void> {
  const made = await db
    .insertInto("oauth_connections")
    .values({ id, client_id: client.id, redirect_uri, created_at: now() })
    .onConflict((conflict) => conflict.doNothing())
    .returning("id")
    .executeTakeFirst();
  if (!made) return;
  await db
    .updateTable("tokens")
    .set({
      credential_id: id,
      read_only: readOnly ? 1 : 0,
      account_ids: accountIds && JSON.stringify(accountIds),
      expires_at: secondsFromNow(LIFETIMES.signIn),
    })
    .where("id", "=", id)
    .execute();
  await keepClient(db, client.id);
  await record(db, id, "oauth.consent", requestId);
}

export function findConnection(db: Db, id: string) {
  return db
    .selectFrom("oauth_connections")
    .innerJoin("tokens", "tokens.id", "oauth_connections.id")
    .innerJoin("oauth_clients", "oauth_clients.id", "client_id")
    .select(["client_id", "name as client_name", "redirect_uri"])
    .select(["subject_id", "read_only", "account_ids"])
    .where("oauth_connections.id", "=", id)
    .where("tokens.expires_at", ">", now())
    .executeTakeFirst();
}

/** Makes `secret` a bearer token within the connection's bounds. False if that has ended. */
export async function issueAccessToken(
  db: Db,
  id: string,
  secret: string,
  readOnly: boolean,
): Promise<boolean> {
  const connection = await db
    .updateTable("tokens")
    .set({ expires_at: secondsFromNow(LIFETIMES.connection) })
    .where("id", "=", id)
    .returning(["kind", "subject_type", "subject_id", "read_only", "account_ids"])
    .executeTakeFirst();
  if (!connection) return false;
  await storeToken(db, secret, {
    ...connection,
    parent_id: id,
    credential_id: id,
    read_only: readOnly ? 1 : connection.read_only,
    expires_at: secondsFromNow(LIFETIMES.accessToken),
  });
  const { client_id } = await db
    .updateTable("oauth_connections")
    .set({ refreshed_at: now() })
    .where("id", "=", id)
    .returning("client_id")
    .executeTakeFirstOrThrow();
  await keepClient(db, client_id);
  return true;
}

/** For an end that the client asked for, or brought on by using a code or refresh token twice. */
export async function disconnect(
  db: Db,
  id: string,
  event: "oauth.revoke" | "oauth.reuse_detected",
  requestId: string,
): Promise<void> {
  // Of several ends at once, only the first finds a connection to record.
  await lock(db, `oauth connection ${id}`);
  await record(db, id, event, requestId);
  await db.deleteFrom("tokens").where("id", "=", id).execute();
}

/** In the trail of each chosen account, or the operator's alone when none was chosen. */
async function record(db: Db, id: string, event: string, requestId: string): Promise<void> {
  const connection = await findConnection(db, id);
  if (!connection) return;
  const { subject_id, account_ids, read_only, ...client } = connection;
  const accountIds: (string | null)[] = account_ids === null ? [null] : JSON.parse(account_ids);
  for (const account_id of accountIds) {
    await recordEvent(db, {
      account_id,
      request_id: requestId,
      function: event,
      interface: "oauth",
      subject_type: "user",
      subject_id,
      resource_type: account_id && "account",
      resource_id: account_id,
      result_id: id,
      arguments: JSON.stringify({ ...client, read_only: read_only === 1 }),
      error_code: null,
    });
  }
}
