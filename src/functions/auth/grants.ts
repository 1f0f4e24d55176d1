import { z } from "zod";
import {
  type Grant,
  insertGrant,
  requireGrantable,
  type Subject,
  type Wanted,
} from "../../access/grants.ts";
import { requireHolding } from "../../access/holdings.ts";
import { requireNoLockOut } from "../../access/last-owner.ts";
import { on } from "../../catalog/access-rules.ts";
import type { Context } from "../../catalog/declare.ts";
import { Id } from "../../catalog/fields.ts";
import { type Db, now } from "../../catalog/rows.ts";
import { notFound } from "../../errors/api-error.ts";
import { requireSubject, SubjectType } from "./subjects.ts";

// Authorizations and role assignments are two views of one table. This is what they share.

type InAccount = Context<{ account_id: string }, unknown>;

export const managesAccess = on("account", "account_id", "auth.manage");

export const grantFilters = {
  subject_type: SubjectType.optional().describe("Only subjects of this type"),
  subject_id: Id.optional().describe("Only this subject"),
};

export const includeRevoked = z.boolean().optional().describe("Also list revoked ones");

export async function addGrant(
  context: InAccount,
  subject: Subject,
  wanted: Wanted,
): Promise<Grant> {
  await requireGrantable(context, context.input.account_id, wanted);
  await requireSubject(context, subject);
  return insertGrant(context.db, context.input.account_id, subject, wanted);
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
  context: InAccount,
  id: string,
  kinds: readonly Grant["kind"][],
): Promise<Grant> {
  const { db, input, caller } = context;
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
  await requireNoLockOut(context, [grant]);
  return { ...grant, ...revocation };
}
