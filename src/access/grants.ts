import { notFound } from "../errors/api-error.ts";
import type { Db, Row } from "../store/schema.ts";
import { newId, now } from "../store/stamps.ts";
import type { Authority } from "./caller.ts";
import type { Guard } from "./guard.ts";
import { type Right, requireHolding } from "./holdings.ts";

export type Grant = Row<"grants">;
export type Wanted = Right & Pick<Grant, "kind">;
export type Subject = Pick<Grant, "subject_type" | "subject_id">;

export interface Asker {
  readonly db: Db;
  readonly caller: Authority;
  readonly guard: Guard;
}

/** The resource must be the account, in it, or its client, and the caller must hold the right. */
export async function requireGrantable(
  { db, caller, guard }: Asker,
  accountId: string,
  wanted: Wanted,
): Promise<void> {
  const { resource_type: type, resource_id: key } = wanted;
  // Anyone who can see an account is shown its client, so a refusal there need not hide it.
  if (type && key && !(type === "client" && key === (await clientIdOf(db, accountId)))) {
    if (!(await guard.find({ type, key, accountId }))) throw notFound(type);
  }
  await requireHolding(db, caller, wanted);
}

export async function clientIdOf(db: Db, accountId: string): Promise<string> {
  const query = db.selectFrom("accounts").select("client_id").where("id", "=", accountId);
  return (await query.executeTakeFirstOrThrow()).client_id;
}

/** Granting what the subject already holds returns that grant. */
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

/** Ends the grants and memberships of a subject that is going away. */
export async function stripSubject(db: Db, subjectId: string): Promise<void> {
  await db.deleteFrom("group_members").where("subject_id", "=", subjectId).execute();
  await db
    .updateTable("grants")
    .set({ revoked_at: now() })
    .where("subject_id", "=", subjectId)
    .where("revoked_at", "is", null)
    .execute();
}
