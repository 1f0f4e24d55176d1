import { z } from "zod";
import { generateSecret, hashSecret } from "../../access/tokens.ts";
import { Id, Name } from "../../catalog/fields.ts";
import { type Db, newId, now, type Row, secondsFromNow } from "../../catalog/rows.ts";
import { LIFETIMES } from "./lifetimes.ts";
import { OAuthError } from "./oauth-error.ts";

export const AUTH_METHODS = ["none", "client_secret_basic", "client_secret_post"] as const;
export const GRANT_TYPES = ["authorization_code", "refresh_token"];

/** Anyone may register, so beyond this many the oldest that no user has allowed make way. */
const MOST_UNUSED_CLIENTS = 5000;

/** Schemes that a browser runs or opens itself. Any other is taken to be an app's own. */
const BROWSER_SCHEMES =
  /^(javascript|vbscript|data|blob|file|filesystem|about|view-source|ftp|wss?):/;
const LOOPBACK_HOSTS = ["localhost", "127.0.0.1", "[::1]"];

const RedirectUri = z
  .string()
  .max(1000)
  .refine(
    isSafeRedirect,
    "must be an https, loopback or app address, with no login or fragment in it",
  );

/** All other metadata is dropped, as RFC 7591 allows, so the server keeps no URL to fetch. */
const Registration = z.object({
  redirect_uris: z.array(RedirectUri).min(1).max(10),
  client_name: Name.refine(
    (name) => !/\p{Bidi_C}/u.test(name),
    "must not change the text direction",
  ).nullish(),
  token_endpoint_auth_method: z.enum(AUTH_METHODS).nullish(),
});

type Registration = z.output<typeof Registration>;
export type Client = Row<"oauth_clients">;

function isSafeRedirect(uri: string): boolean {
  if (!/^[!-~]+$/.test(uri) || uri.includes("#") || !URL.canParse(uri)) return false;
  const { protocol, hostname, username, password } = new URL(uri);
  if (username || password || BROWSER_SCHEMES.test(protocol)) return false;
  // Plain http is for loopback alone, where no certificate can be had.
  return (
    !/^https?:$/.test(protocol) || (protocol === "http:") === LOOPBACK_HOSTS.includes(hostname)
  );
}

export function parseRegistration(body: unknown): Registration {
  const { data, error } = Registration.safeParse(body);
  if (data) return data;
  const { path = [], message } = error.issues[0] ?? {};
  const name = path[0] === "redirect_uris" ? "invalid_redirect_uri" : "invalid_client_metadata";
  throw new OAuthError(name, `${path.join(".") || "body"}: ${message}`);
}

/** Answers as RFC 7591 says. The secret, if there is one, is shown this once. */
export async function registerClient(db: Db, registration: Registration): Promise<object> {
  const auth_method = registration.token_endpoint_auth_method ?? "client_secret_basic";
  const secret = auth_method === "none" ? null : generateSecret("bwc");
  const client: Client = {
    id: newId(),
    name: registration.client_name ?? "An unnamed client",
    redirect_uris: JSON.stringify(registration.redirect_uris),
    auth_method,
    secret_hash: secret && hashSecret(secret),
    created_at: now(),
    allowed_at: null,
    expires_at: secondsFromNow(LIFETIMES.unusedClient),
  };
  await db.insertInto("oauth_clients").values(client).execute();
  await dropOldestUnused(db);
  return {
    ...metadataOf(client),
    client_id_issued_at: Math.floor(Date.now() / 1000),
    ...(secret && { client_secret: secret, client_secret_expires_at: 0 }),
  };
}

async function dropOldestUnused(db: Db): Promise<void> {
  const firstTooMany = db
    .selectFrom("oauth_clients")
    .select("id")
    .where("allowed_at", "is", null)
    .orderBy("id", "desc")
    .limit(1)
    .offset(MOST_UNUSED_CLIENTS);
  await db
    .deleteFrom("oauth_clients")
    .where("allowed_at", "is", null)
    .where("id", "<=", firstTooMany)
    .execute();
}

export async function findClient(db: Db, id: unknown): Promise<Client | undefined> {
  if (!Id.safeParse(id).success) return undefined;
  return db
    .selectFrom("oauth_clients")
    .selectAll()
    .where("id", "=", String(id))
    .where("expires_at", ">", now())
    .executeTakeFirst();
}

/** Called whenever a user allows the client or it is given a token. */
export async function keepClient(db: Db, id: string): Promise<void> {
  await db
    .updateTable("oauth_clients")
    .set((row) => ({
      allowed_at: row.fn.coalesce("allowed_at", row.val(now())),
      expires_at: secondsFromNow(LIFETIMES.client),
    }))
    .where("id", "=", id)
    .execute();
}

export function metadataOf(client: Client) {
  return {
    client_id: client.id,
    client_name: client.name,
    redirect_uris: JSON.parse(client.redirect_uris) as string[],
    token_endpoint_auth_method: client.auth_method,
    grant_types: GRANT_TYPES,
    response_types: ["code" as const],
  };
}
