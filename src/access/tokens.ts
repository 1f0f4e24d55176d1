import { hash, randomBytes } from "node:crypto";
import { lock } from "../store/locks.ts";
import type { Db, Row } from "../store/schema.ts";
import { newId, now } from "../store/stamps.ts";

/** 192 random bits after a prefix that tells people and secret scanners what it is. */
export function generateSecret(prefix: string): string {
  return `${prefix}_${randomBytes(24).toString("hex")}`;
}

/** A fast hash is enough for a generated secret, which cannot be guessed. */
export function hashSecret(secret: string): string {
  return hash("sha256", secret);
}

type TokenRow = Row<"tokens">;

export type TokenFacts = Pick<TokenRow, "kind" | "subject_type" | "subject_id" | "expires_at"> &
  Partial<Pick<TokenRow, "credential_id" | "parent_id" | "read_only" | "account_ids">>;

/** Makes `secret` work as a bearer token, and returns the token's id. */
export async function storeToken(db: Db, secret: string, facts: TokenFacts): Promise<string> {
  const id = newId();
  const defaults = { credential_id: facts.subject_id, read_only: 0, account_ids: null } as const;
  await db
    .insertInto("tokens")
    .values({ id, hash: hashSecret(secret), created_at: now(), ...defaults, ...facts })
    .execute();
  return id;
}

/** Keeps a token from being made from a credential at the very time that it is being ended. */
export function lockTokensOf(db: Db, subjectId: string): Promise<void> {
  return lock(db, `tokens of ${subjectId}`);
}

/** Ends every token of a subject, its logins included, but for the one that is spared. */
export async function endTokens(db: Db, subjectId: string, sparedId = ""): Promise<void> {
  await lockTokensOf(db, subjectId);
  await db
    .deleteFrom("tokens")
    .where("subject_id", "=", subjectId)
    .where("id", "<>", sparedId)
    .execute();
}
