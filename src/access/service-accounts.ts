import { randomBytes } from "node:crypto";
import type { Db, Row } from "../store/schema.ts";
import { newId, now, stamps } from "../store/stamps.ts";
import { stripSubject } from "./grants.ts";
import { endTokens, generateSecret, storeToken } from "./tokens.ts";

type ServiceAccount = Row<"service_accounts">;
export type WithToken = ServiceAccount & { token: string };

/** The start of a token, which identifies it and is safe to show. */
export function tokenPrefix(publicId: string): string {
  return `bw_${publicId}`;
}

export async function createServiceAccount(
  db: Db,
  facts: Pick<ServiceAccount, "account_id" | "name" | "expires_at">,
): Promise<WithToken> {
  const row = { ...stamps(), ...facts, last_used_at: null, revoked_at: null };
  const { token, ...marks } = await issueToken(db, row);
  await db
    .insertInto("service_accounts")
    .values({ ...row, ...marks })
    .execute();
  return { ...row, ...marks, token };
}

/** The old token, and every login made with it, stops working. */
export async function rotateServiceAccount(db: Db, account: ServiceAccount): Promise<WithToken> {
  await endTokens(db, account.id);
  const { token, ...marks } = await issueToken(db, account);
  return { ...(await change(db, account, marks)), token };
}

/** Ends its tokens, grants and memberships for good. */
export async function revokeServiceAccount(
  db: Db,
  account: ServiceAccount,
): Promise<ServiceAccount> {
  if (account.revoked_at !== null) return account;
  await endTokens(db, account.id);
  await stripSubject(db, account.id);
  return change(db, account, { revoked_at: now() });
}

/** An operator token is a service account that lives in no account and holds `super_admin`. */
export async function createOperatorToken(db: Db, name: string): Promise<WithToken> {
  const operator = await createServiceAccount(db, { account_id: null, name, expires_at: null });
  await makeOperator(db, "service_account", operator.id);
  return operator;
}

export async function makeOperator(
  db: Db,
  subject_type: "service_account" | "user",
  subject_id: string,
): Promise<void> {
  const right = { kind: "super_admin", key: "super_admin" } as const;
  await db
    .insertInto("grants")
    .values({ id: newId(), subject_type, subject_id, ...right, created_at: now() })
    .execute();
}

async function issueToken(
  db: Db,
  { id, expires_at }: Pick<ServiceAccount, "id" | "expires_at">,
): Promise<{ token: string; token_public_id: string; token_last4: string }> {
  const publicId = randomBytes(6).toString("hex");
  const token = generateSecret(tokenPrefix(publicId));
  const kind = "service_account";
  await storeToken(db, token, { kind, subject_type: kind, subject_id: id, expires_at });
  return { token, token_public_id: publicId, token_last4: token.slice(-4) };
}

async function change(
  db: Db,
  account: ServiceAccount,
  columns: Partial<ServiceAccount>,
): Promise<ServiceAccount> {
  const changes = { ...columns, updated_at: now() };
  await db.updateTable("service_accounts").set(changes).where("id", "=", account.id).execute();
  return { ...account, ...changes };
}
