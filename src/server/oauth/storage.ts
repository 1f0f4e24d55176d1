import { type Adapter, type AdapterPayload, errors } from "oidc-provider";
import { hashSecret } from "../../access/tokens.ts";
import { now, secondsFromNow } from "../../catalog/rows.ts";
import type { Runtime } from "../../catalog/runtime.ts";
import { ApiError } from "../../errors/api-error.ts";
import { findClient, metadataOf } from "./clients.ts";
import { findConnection, issueAccessToken } from "./connections.ts";
import { asksOnlyToRead, scopeFor } from "./scopes.ts";

type Store = Runtime["store"];
type EndConnection = (id: string) => Promise<void>;

const nothing = async () => undefined;

/** Sessions are left with this alone, so each authorization asks for the password. */
const KEEPS_NOTHING: Adapter = {
  upsert: nothing,
  find: nothing,
  findByUid: nothing,
  findByUserCode: nothing,
  consume: nothing,
  destroy: nothing,
  revokeByGrantId: nothing,
};

/** Where the provider keeps each of its models. Its grant is our connection. */
export function storageFor(store: Store, end: EndConnection): (kind: string) => Adapter {
  const adapters: Record<string, Partial<Adapter>> = {
    Client: clients(store),
    Grant: grants(store, end),
    AccessToken: accessTokens(store),
    AuthorizationCode: records(store, "AuthorizationCode", end),
    RefreshToken: records(store, "RefreshToken", end),
    Interaction: records(store, "Interaction", end),
  };
  return (kind) => ({ ...KEEPS_NOTHING, ...adapters[kind] });
}

function clients(store: Store): Partial<Adapter> {
  return {
    async find(id) {
      const client = await findClient(store.reader, id);
      if (!client) return undefined;
      const secret = client.secret_hash ? { client_secret: client.secret_hash } : {};
      return { ...metadataOf(client), ...secret, application_type: "native" };
    },
  };
}

function grants(store: Store, end: EndConnection): Partial<Adapter> {
  return {
    async find(id) {
      const connection = await findConnection(store.reader, id);
      if (!connection) return undefined;
      const readOnly = connection.read_only === 1;
      return {
        jti: id,
        accountId: connection.subject_id,
        clientId: connection.client_id,
        openid: { scope: scopeFor(readOnly) },
        ...(readOnly && { rejected: { openid: { scope: "write" } } }),
      };
    },
    destroy: end,
  };
}

function accessTokens(store: Store): Partial<Adapter> {
  return {
    async upsert(secret, { grantId, scope }) {
      const issued = await store.write((db) =>
        issueAccessToken(db, String(grantId), secret, asksOnlyToRead(scope)),
      );
      if (!issued) throw new errors.InvalidGrant("the connection has ended");
    },
    // Only revocation asks. The gate reads `tokens` itself.
    async find(secret) {
      const token = await store.reader
        .selectFrom("tokens")
        .innerJoin("oauth_connections", "oauth_connections.id", "tokens.parent_id")
        .select(["client_id as clientId", "oauth_connections.id as grantId"])
        .where("hash", "=", hashSecret(secret))
        .executeTakeFirst();
      return token && { ...token, jti: secret };
    },
  };
}

/**
 * A record's id is the secret that its holder presents, so it is kept only as a hash. It is also
 * left off the end of an interaction's `returnTo`.
 */
function records(store: Store, kind: string, end: EndConnection): Partial<Adapter> {
  const keyOf = (id: string) => ({ kind, hash: hashSecret(id) });

  async function find(id: string): Promise<AdapterPayload | undefined> {
    const record = await store.reader
      .selectFrom("oauth_records")
      .select(["payload", "consumed_at"])
      .where((row) => row.and(keyOf(id)))
      .where("expires_at", ">", now())
      .executeTakeFirst();
    if (!record) return undefined;
    const payload = JSON.parse(record.payload);
    if (payload.returnTo) payload.returnTo += id;
    return { ...payload, jti: id, consumed: record.consumed_at !== null };
  }

  async function upsert(id: string, given: AdapterPayload, seconds = 0): Promise<void> {
    const returnTo = given.returnTo?.slice(0, -id.length);
    const payload = JSON.stringify({ ...given, jti: undefined, returnTo });
    const record = { connection_id: given.grantId, payload, expires_at: secondsFromNow(seconds) };
    try {
      await store.write((db) =>
        db
          .insertInto("oauth_records")
          .values({ ...keyOf(id), ...record })
          .onConflict((conflict) => conflict.columns(["kind", "hash"]).doUpdateSet(record))
          .execute(),
      );
    } catch (error) {
      const hasEnded = error instanceof ApiError && error.code === "conflict";
      throw hasEnded ? new errors.InvalidGrant("the connection has ended") : error;
    }
  }

  /** Of two requests that both found it unused, on any instance, the second is a reuse. */
  async function consume(id: string): Promise<void> {
    const consumed = await store.write((db) =>
      db
        .updateTable("oauth_records")
        .set({ consumed_at: now() })
        .where((row) => row.and(keyOf(id)))
        .where("consumed_at", "is", null)
        .returning("kind")
        .executeTakeFirst(),
    );
    if (consumed) return;
    const connectionId = (await find(id))?.grantId;
    if (connectionId) await end(connectionId);
    throw new errors.InvalidGrant("already used");
  }

  async function destroy(id: string): Promise<void> {
    await store.write((db) =>
      db
        .deleteFrom("oauth_records")
        .where((row) => row.and(keyOf(id)))
        .execute(),
    );
  }

  return { find, upsert, consume, destroy };
}
