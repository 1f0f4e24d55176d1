import { z } from "zod";
import { stripSubject } from "../../access/grants.ts";
import { changeableGroup, type Group, requireGroup } from "../../access/groups.ts";
import { grantsOf } from "../../access/holdings.ts";
import { requireNoLockOut } from "../../access/last-owner.ts";
import { command, query } from "../../catalog/declare.ts";
import { AccountId, Empty, Id, Name } from "../../catalog/fields.ts";
import { type Db, now, stamps } from "../../catalog/rows.ts";
import { ApiError } from "../../errors/api-error.ts";
import { managesAccess } from "./grants.ts";

const LONGEST_ATTRIBUTES = 4000;

const GroupResult = z
  .strictObject({
    id: z.string().describe("The group's UUID, which grants name as their subject"),
    account_id: z.string().describe("The account that it lives in"),
    name: z.string().describe("Its name, unique in the account"),
    description: z.string().nullable().describe("What it is for"),
    attributes: z
      .record(z.string(), z.unknown())
      .optional()
      .describe("Your own labels, if it has any"),
  })
  .meta({ title: "Group" });

const details = {
  description: z
    .string()
    .max(1000, "must be at most 1000 characters")
    .optional()
    .describe("What it is for"),
  attributes: z
    .record(z.string(), z.unknown())
    .transform((labels) => JSON.stringify(labels))
    .refine(
      (json) => json.length <= LONGEST_ATTRIBUTES,
      `must be at most ${LONGEST_ATTRIBUTES} characters of JSON`,
    )
    .optional()
    .describe("Your own labels, which have no effect on access"),
};

export const oneGroup = { account_id: AccountId, group_id: Id.describe("The group's UUID") };
export const oneGroupExample = { account_id: "<account_id>", group_id: "<group_id>" };
export const TAKES_ITS_GRANTS = "It takes holding every grant that the group holds.";

function present({
  id,
  account_id,
  name,
  description,
  attributes,
}: Group): z.input<typeof GroupResult> {
  const labels = attributes === "{}" ? {} : { attributes: JSON.parse(attributes) };
  return { id, account_id, name, description, ...labels };
}

async function requireUnusedName(db: Db, { id, account_id, name }: Group): Promise<void> {
  const other = await db
    .selectFrom("groups")
    .select("id")
    .where("account_id", "=", account_id)
    .where("name", "=", name)
    .where("id", "<>", id)
    .executeTakeFirst();
  if (other) throw new ApiError("conflict", "The account already has a group of this name.");
}

const create = command({
  name: "auth.groups.create",
  summary: "Make a group. Its members hold whatever is granted to it.",
  route: "POST /v1/public/accounts/{account_id}/auth/groups",
  access: managesAccess,
  input: z.strictObject({ account_id: AccountId, name: Name.describe("Its name"), ...details }),
  output: GroupResult,
  example: {
    arguments: { account_id: "<account_id>", name: "Support", description: "The help desk" },
    gives: { group_id: "id" },
  },
  async run({ db, input: { account_id, name, description = null, attributes = "{}" } }) {
    const group = { ...stamps(), account_id, name, description, attributes };
    await requireUnusedName(db, group);
    await db.insertInto("groups").values(group).execute();
    return present(group);
  },
});

const get = query({
  name: "auth.groups.get",
  summary: "Read one group.",
  route: "GET /v1/public/accounts/{account_id}/auth/groups/{group_id}",
  access: managesAccess,
  input: z.strictObject(oneGroup),
  output: GroupResult,
  example: { arguments: oneGroupExample },
  run: async ({ db, input }) => present(await requireGroup(db, input)),
});

const list = query({
  name: "auth.groups.list",
  summary: "List an account's groups.",
  route: "GET /v1/public/accounts/{account_id}/auth/groups",
  access: managesAccess,
  input: z.strictObject({ account_id: AccountId }),
  output: z.array(GroupResult),
  example: { arguments: { account_id: "<account_id>" }, after: ["auth.groups.create"] },
  async run({ db, input }) {
    const rows = db.selectFrom("groups").selectAll().where("account_id", "=", input.account_id);
    return (await rows.orderBy("created_at").orderBy("id").execute()).map(present);
  },
});

const update = command({
  name: "auth.groups.update",
  summary: "Rename or describe a group.",
  notes: TAKES_ITS_GRANTS,
  route: "PATCH /v1/public/accounts/{account_id}/auth/groups/{group_id}",
  access: managesAccess,
  input: z.strictObject({
    ...oneGroup,
    name: Name.optional().describe("The new name"),
    ...details,
  }),
  output: GroupResult,
  example: { arguments: { ...oneGroupExample, name: "Help desk" } },
  async run(context) {
    const { account_id, group_id, ...given } = context.input;
    const changes = { ...given, updated_at: now() };
    const group = { ...(await changeableGroup(context, { account_id, group_id })), ...changes };
    await requireUnusedName(context.db, group);
    await context.db.updateTable("groups").set(changes).where("id", "=", group_id).execute();
    return present(group);
  },
});

const remove = command({
  name: "auth.groups.delete",
  summary: "Delete a group. Its members lose what they held through it.",
  notes: TAKES_ITS_GRANTS,
  route: "DELETE /v1/public/accounts/{account_id}/auth/groups/{group_id}",
  access: managesAccess,
  input: z.strictObject(oneGroup),
  output: Empty,
  example: { arguments: oneGroupExample },
  destroys: () => 1,
  evenIfInactive: true,
  async run(context) {
    const { db, input } = context;
    const { id } = await changeableGroup(context, input);
    const lost = await grantsOf(db, id);
    await stripSubject(db, id);
    await db.deleteFrom("groups").where("id", "=", id).execute();
    await requireNoLockOut(context, lost);
    return {};
  },
});

export const groupFunctions = [create, get, list, update, remove];
