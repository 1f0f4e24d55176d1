import { notFound } from "../errors/api-error.ts";
import type { Db, Row } from "../store/schema.ts";
import { newId, now } from "../store/stamps.ts";
import type { Asker } from "./grants.ts";
import { requireHoldingAllOf } from "./holdings.ts";

export type Group = Row<"groups">;

interface GroupReference {
  readonly account_id: string;
  readonly group_id: string;
}

export async function requireGroup(db: Db, reference: GroupReference): Promise<Group> {
  const group = await db
    .selectFrom("groups")
    .selectAll()
    .where("id", "=", reference.group_id)
    .where("account_id", "=", reference.account_id)
    .executeTakeFirst();
  if (!group) throw notFound("group");
  return group;
}

export async function changeableGroup(asker: Asker, reference: GroupReference): Promise<Group> {
  const group = await requireGroup(asker.db, reference);
  await requireHoldingAllOf(asker.db, asker.caller, group.id);
  return group;
}

/** Adding a member again changes nothing. */
export async function addMember(
  db: Db,
  group_id: string,
  { subject_type, subject_id }: Pick<Row<"group_members">, "subject_type" | "subject_id">,
): Promise<void> {
  await db
    .insertInto("group_members")
    .values({ id: newId(), group_id, subject_type, subject_id, created_at: now() })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}
