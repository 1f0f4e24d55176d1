import { sql } from "kysely";
import { z } from "zod";
import { addMember, changeableGroup, requireGroup } from "../../access/groups.ts";
import { grantsOf } from "../../access/holdings.ts";
import { requireNoLockOut } from "../../access/last-owner.ts";
import { command, query } from "../../catalog/declare.ts";
import { AccountId, Empty, Id, Time, word } from "../../catalog/fields.ts";
import { pageArguments, pageOf, pageSchema } from "../../catalog/paging.ts";
import { notFound } from "../../errors/api-error.ts";
import { managesAccess } from "./grants.ts";
import { oneGroup, oneGroupExample, TAKES_ITS_GRANTS } from "./groups.ts";
import { requireSubject, subjectName } from "./subjects.ts";

const GroupMember = z
  .strictObject({
    id: z.string().describe("The membership's UUID"),
    group_id: z.string().describe("The group"),
    subject_id: z.string().describe("The member's UUID"),
    subject_type: z.string().describe("user or service_account"),
    subject_name: z
      .string()
      .nullable()
      .describe("The user's address or the service account's name"),
    created_at: Time.describe("When it joined"),
  })
  .meta({ title: "GroupMember" });

const AccountMember = z
  .strictObject({
    id: z.string().describe("The user's UUID, which grants name as their subject"),
    email: z.string().describe("The address that the user logs in with"),
    invited_as: z
      .string()
      .nullable()
      .describe("Where this account sent the last invitation that the user accepted"),
  })
  .meta({ title: "AccountMember" });

const MemberId = Id.describe("The UUID of the user or service account");
const MemberType = word(["user", "service_account"]).describe("What the member is");

const memberExample = { ...oneGroupExample, subject_id: "<service_account_id>" };
const memberName = subjectName("group_members.subject_id").as("subject_name");

const add = command({
  name: "auth.groups.members.add",
  summary: "Add a user or service account to a group.",
  notes: TAKES_ITS_GRANTS,
  route: "POST /v1/public/accounts/{account_id}/auth/groups/{group_id}/members",
  access: managesAccess,
  input: z.strictObject({ ...oneGroup, subject_id: MemberId, subject_type: MemberType }),
  output: GroupMember,
  example: { arguments: { ...memberExample, subject_type: "service_account" } },
  async run(context) {
    const { db, input } = context;
    const group = await changeableGroup(context, input);
    await requireSubject(context, input);
    await addMember(db, group.id, input);
    return db
      .selectFrom("group_members")
      .selectAll()
      .select(memberName)
      .where("group_id", "=", group.id)
      .where("subject_id", "=", input.subject_id)
      .executeTakeFirstOrThrow();
  },
});

const list = query({
  name: "auth.groups.members.list",
  summary: "List a group's members.",
  route: "GET /v1/public/accounts/{account_id}/auth/groups/{group_id}/members",
  access: managesAccess,
  input: z.strictObject({ ...oneGroup, ...pageArguments }),
  output: pageSchema(GroupMember),
  example: { arguments: oneGroupExample, after: ["auth.groups.members.add"] },
  async run(context) {
    const group = await requireGroup(context.db, context.input);
    return pageOf(context, {
      table: "group_members",
      from: context.db.selectFrom("group_members").where("group_id", "=", group.id),
      select: (members) => members.selectAll().select(memberName),
      present: (rows) => rows,
    });
  },
});

const remove = command({
  name: "auth.groups.members.remove",
  summary: "Take a member out of a group.",
  notes: TAKES_ITS_GRANTS,
  route: "DELETE /v1/public/accounts/{account_id}/auth/groups/{group_id}/members/{subject_id}",
  access: managesAccess,
  input: z.strictObject({ ...oneGroup, subject_id: MemberId, subject_type: MemberType.optional() }),
  output: Empty,
  example: { arguments: memberExample, after: ["auth.groups.members.add"] },
  destroys: () => 1,
  evenIfInactive: true,
  async run(context) {
    const { db, input } = context;
    const group = await changeableGroup(context, input);
    let membership = db
      .deleteFrom("group_members")
      .where("group_id", "=", group.id)
      .where("subject_id", "=", input.subject_id);
    if (input.subject_type) membership = membership.where("subject_type", "=", input.subject_type);
    if (!(await membership.returning("id").executeTakeFirst())) throw notFound("member");
    await requireNoLockOut(context, await grantsOf(db, group.id));
    return {};
  },
});

const listUsers = query({
  name: "auth.members.list",
  summary: "List the users who hold a grant through an account, or are in one of its groups.",
  route: "GET /v1/public/accounts/{account_id}/auth/members",
  access: managesAccess,
  input: z.strictObject({ account_id: AccountId }),
  output: z.array(AccountMember),
  example: { arguments: { account_id: "<account_id>" }, after: ["auth.groups.members.add"] },
  run({ db, input: { account_id } }) {
    const granted = sql`select subject_id from grants
      where account_id = ${account_id} and revoked_at is null`;
    const members = sql<string>`(${granted} union all
      select subject_id from group_members where group_id in (
        ${granted} union all select id from groups where account_id = ${account_id}))`;
    const invitedAs = sql<string | null>`(select invitations.email from invitations
      where accepted_by = users.id and account_id = ${account_id} order by accepted_at desc limit 1)`;
    return db
      .selectFrom("users")
      .select(["id", "email", invitedAs.as("invited_as")])
      .where("id", "in", members)
      .orderBy("created_at")
      .orderBy("id")
      .execute();
  },
});

export const memberFunctions = [add, list, remove, listUsers];
