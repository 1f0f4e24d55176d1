import {
  createOperatorToken,
  revokeServiceAccount,
  tokenPrefix,
} from "../access/service-accounts.ts";
import { createSignInLink } from "../access/sign-in-links.ts";
import { SetupError } from "../errors/setup-error.ts";
import { lock } from "../store/locks.ts";
import type { Db } from "../store/schema.ts";
import type { Store } from "../store/store.ts";
import { savedTokenPath, writePrivateFile } from "./data-folder.ts";

const FIRST_TOKEN = "first_operator_token";

/** Happens once in a database's life, so a restart never undoes a revocation. True that once. */
export async function saveFirstOperatorToken(store: Store, dataDir: string): Promise<boolean> {
  if (await firstTokenId(store.reader)) return false;
  return store.write(async (db) => {
    await lock(db, FIRST_TOKEN);
    if (await firstTokenId(db)) return false;
    const { id, token } = await createOperatorToken(db, "First operator token");
    await db.insertInto("settings").values({ name: FIRST_TOKEN, value: id }).execute();
    // Before the commit: if saving fails, the next start tries again.
    writePrivateFile(savedTokenPath(dataDir), `${token}\n`);
    return true;
  });
}

/** A link that signs in as the first operator token, unless that has been revoked. */
export async function operatorSignInLink(
  store: Store,
  publicUrl: string,
): Promise<string | undefined> {
  const id = await firstTokenId(store.reader);
  const token = (await liveTokens(store.reader)).find((row) => row.id === id);
  return token && store.write((db) => createSignInLink(db, publicUrl, token.id));
}

async function firstTokenId(db: Db): Promise<string | undefined> {
  const query = db.selectFrom("settings").select("value").where("name", "=", FIRST_TOKEN);
  return (await query.executeTakeFirst())?.value;
}

export async function addOperatorToken(store: Store, name: string): Promise<string> {
  return (await store.write((db) => createOperatorToken(db, name))).token;
}

export async function listOperatorTokens(store: Store): Promise<object[]> {
  return (await liveTokens(store.reader)).map((row) => ({
    id: row.id,
    name: row.name,
    token_prefix: tokenPrefix(row.token_public_id),
    created_at: row.created_at,
    last_used_at: row.last_used_at,
  }));
}

export async function revokeOperatorToken(store: Store, id: string): Promise<void> {
  await store.write(async (db) => {
    const token = (await liveTokens(db)).find((row) => row.id === id.toLowerCase());
    if (!token) throw new SetupError("No live operator token has this id. See --list.");
    await revokeServiceAccount(db, token);
  });
}

function liveTokens(db: Db) {
  return db
    .selectFrom("service_accounts")
    .selectAll()
    .where("account_id", "is", null)
    .where("revoked_at", "is", null)
    .orderBy("created_at")
    .execute();
}
