import { type RawBuilder, sql } from "kysely";
import { isOperator } from "../../access/caller.ts";
import type { Asker, Subject } from "../../access/grants.ts";
import { grantsOf } from "../../access/holdings.ts";
import { Id, word } from "../../catalog/fields.ts";
import { ApiError, notFound } from "../../errors/api-error.ts";

export const SubjectType = word(["user", "group", "service_account"]);

export const subjectArguments = {
  subject_id: Id.describe("The UUID of the user, group or service account"),
  subject_type: SubjectType.describe("What the subject is"),
};

/** The address of the user, or the name of the service account, whose id is in `column`. */
export function subjectName(column: string): RawBuilder<string | null> {
  return sql`coalesce(
    (select email from users where users.id = ${sql.ref(column)}),
    (select name from service_accounts where service_accounts.id = ${sql.ref(column)}))`;
}

/** A caller can name only subjects of accounts whose access it manages. Others do not exist to it. */
export async function requireSubject(asker: Asker, subject: Subject): Promise<void> {
  const { subject_id: id, subject_type: type } = subject;
  const isKnown =
    type === "user" ? await knowsUser(asker, id) : await knowsResident(asker, type, id);
  if (!isKnown) throw notFound(type.replace("_", " "));
}

async function knowsResident(
  asker: Asker,
  type: "group" | "service_account",
  id: string,
): Promise<boolean> {
  const row = await asker.db
    .selectFrom(`${type}s`)
    .selectAll()
    .where("id", "=", id)
    .executeTakeFirst();
  if (!row || !(await managesAccessIn(asker, row.account_id))) return false;
  if (row.revoked_at) throw new ApiError("conflict", "The service account is revoked.");
  return true;
}

/** A user who belongs only to other tenants has to be invited. */
async function knowsUser(asker: Asker, id: string): Promise<boolean> {
  const { db } = asker;
  const user = await db.selectFrom("users").select("id").where("id", "=", id).executeTakeFirst();
  if (!user) return false;
  const homes = new Set((await grantsOf(db, id)).map((grant) => grant.account_id));
  for (const accountId of homes) {
    if (await managesAccessIn(asker, accountId)) return true;
  }
  return homes.size === 0;
}

async function managesAccessIn(asker: Asker, accountId: string | null): Promise<boolean> {
  if (accountId === null) return isOperator(asker.caller);
  const account = await asker.guard.find({ type: "account", key: accountId }, "auth.manage");
  return account !== undefined;
}
