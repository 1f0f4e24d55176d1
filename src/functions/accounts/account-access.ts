import { sql } from "kysely";
import type { Db } from "../../catalog/rows.ts";
import { requireEmpty } from "../require-empty.ts";

/**
 * Ends the access that lives in an account about to be deleted. Access that reaches further must be
 * revoked first by someone who holds it, or deleting the account would be a way to end it.
 */
export async function removeAccessIn(db: Db, accountId: string): Promise<void> {
  const residents = sql<string>`(
    select id from service_accounts where account_id = ${accountId} union all
    select id from groups where account_id = ${accountId})`;
  const isWide = sql<boolean>`(
    (account_id = ${accountId} and (resource_type is null or resource_type = 'client'))
    or (subject_id in ${residents} and account_id <> ${accountId}))`;
  const otherGroups = db.selectFrom("groups").select("id").where("account_id", "<>", accountId);

  await requireEmpty("account", {
    "wider grant": db.selectFrom("grants").where("revoked_at", "is", null).where(isWide),
    "outside group membership": db
      .selectFrom("group_members")
      .where("subject_id", "in", residents)
      .where("group_id", "in", otherGroups),
  });
  await db.deleteFrom("tokens").where("subject_id", "in", residents).execute();
}
