import { z } from "zod";
import { type Right, requireHolding } from "../../access/holdings.ts";
import type { Context } from "../../catalog/declare.ts";
import { Id } from "../../catalog/fields.ts";
import { type Db, newId, now, type Row } from "../../catalog/rows.ts";
import { notFound } from "../../errors/api-error.ts";
import { requireSubject, type Subject, SubjectType } from "./subjects.ts";

// Authorizations and role assignments are two views of one table. This is what they share.

export type Grant = Row<"grants">;
export type Wanted = Right & Pick<Grant, "kind">;

type InAccount = Context<{ account_id: string }, unknown>;

export const grantFilters = {
  subject_type: SubjectType.optional().describe("Only subjects of this type"),
  subject_id: Id.optional().describe("Only this subject"),
};

export const includeRevoked = z.boolean().optional().describe("Also list revoked ones");

/** Granting what the subject already holds returns that grant. */
export async function addGrant(
  context: InAccount,
  subject: Subject,
  wanted: Wanted,
): Promise<Grant> {
  await requireGrantable(context, wanted);
  await requireSubject(context, subject);
  return insertGrant(context.db, context.input.account_id, subject, wanted);
}

/** The resource must be the account, in it, or its client, and the caller must hold the right. */
export async function requireGrantable(
  { db, input, caller, guard }: InAccount,
  wanted: Wanted,
): Promise<void> {
  const { resource_type: type, resource_id: key } = wanted;
  // Anyone who can see an account is shown its client, so a refusal there need not hide it.
  if (type && key && !(type === "client" && (await isClientOf(db, input.account_id, key)))) {
    if (!(await guard.find({ type, key, accountId: input.account_id }))) throw notFound(type);
  }
  await requireHolding(db, caller, wanted);
}

async function isClientOf(db: Db, accountId: string, clientId: string): Promise<boolean> {
  const query = db.selectFrom("accounts").select("client_id").where("id", "=", accountId);
  return (await query.executeTakeFirst())?.client_id === clientId;
}

export async function insertGrant(
  db: Db,
  account_id: string,
  { subject_type, subject_id }: Subject,
  { kind, key, resource_type, resource_id }: Wanted,
): Promise<Grant> {
  const existing = await db
    .selectFrom("grants")
    .selectAll()
    .where("subject_id", "=", subject_id)
    .where("resource_id", resource_id === null ? "is" : "=", resource_id)
    .where("resource_type", resource_type === null ? "is" : "=", resource_type)
    .where("key", "=", key)
    .where("revoked_at", "is", null)
    .executeTakeFirst();
  if (existing) return existing;

  const right = { kind, key, resource_type, resource_id };
  const times = { created_at: now(), revoked_at: null };
  const grant = { id: newId(), account_id, subject_type, subject_id, ...right, ...times };
  await db.insertInto("grants").values(grant).execute();
  return grant;
}

interface GrantQuery extends Partial<Subject> {
  readonly account_id: string;
  readonly include_revoked?: boolean | undefined;
}

export function listGrants(
  db: Db,
  { account_id, subject_id, subject_type, include_revoked }: GrantQuery,
  kinds: readonly Grant["kind"][],
  key: string | undefined,
): Promise<Grant[]> {
  let rows = db
    .selectFrom("grants")
    .where("account_id", "=", account_id)
    .where("kind", "in", kinds);
  if (subject_id) rows = rows.where("subject_id", "=", subject_id);
  if (subject_type) rows = rows.where("subject_type", "=", subject_type);
  if (key) rows = rows.where("key", "=", key);
  if (!include_revoked) rows = rows.where("revoked_at", "is", null);
  return rows.selectAll().orderBy("created_at").orderBy("id").execute();
}

export async function revokeGrant(
  { db, input, caller }: InAccount,
  id: string,
  kinds: readonly Grant["kind"][],
): Promise<Grant> {
  const grant = await db
    .selectFrom("grants")
    .selectAll()
    .where("id", "=", id)
    .where("account_id", "=", input.account_id)
    .where("kind", "in", kinds)
    .executeTakeFirst();
  if (!grant) throw notFound("grant");
  if (grant.revoked_at) return grant;
  await requireHolding(db, caller, grant);

  const revocation = { revoked_at: now() };
  await db.updateTable("grants").set(revocation).where("id", "=", id).execute();
  return { ...grant, ...revocation };
}
