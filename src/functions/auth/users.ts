import { z } from "zod";
import { stripSubject } from "../../access/grants.ts";
import { grantsOf } from "../../access/holdings.ts";
import { requireOwnersLeft } from "../../access/last-owner.ts";
import { endTokens } from "../../access/tokens.ts";
import { createUser, requireUnusedEmail, setPassword, type User } from "../../access/users.ts";
import { operatorOnly } from "../../catalog/access-rules.ts";
import { command, query } from "../../catalog/declare.ts";
import { Empty, Id, Password, Time, word } from "../../catalog/fields.ts";
import { pageArguments, pageOf, pageSchema } from "../../catalog/paging.ts";
import { type Db, hashChosenPassword, now } from "../../catalog/rows.ts";
import { notFound } from "../../errors/api-error.ts";
import { AnyAddress } from "../mail/fields.ts";
import { contains } from "../names.ts";

const UserResult = z
  .strictObject({
    id: z.string().describe("The user's UUID, which grants name as their subject"),
    email: z.string().describe("The address that the user logs in with"),
    created_at: Time.describe("When the user was added"),
  })
  .meta({ title: "User" });

const UserId = Id.describe("The user's UUID");
const Email = AnyAddress.transform((address) => address.toLowerCase());

function present({ id, email, created_at }: User): z.input<typeof UserResult> {
  return { id, email, created_at };
}

export async function requireUser(db: Db, id: string): Promise<User> {
  const user = await db.selectFrom("users").selectAll().where("id", "=", id).executeTakeFirst();
  if (!user) throw notFound("user");
  return user;
}

const add = command({
  name: "users.add",
  summary: "Add a person who can log in. They hold nothing until they are given grants.",
  route: "POST /v1/public/users",
  access: operatorOnly,
  input: z.strictObject({
    email: Email.describe("The address to log in with"),
    password: Password.describe("10 to 256 characters"),
  }),
  output: UserResult,
  secrets: ["password"],
  example: {
    arguments: { email: "ann@<customer>.example", password: "a long first password" },
    gives: { user_id: "id" },
  },
  prepare: ({ input }) => hashChosenPassword(input.password),
  run: async ({ db, input: { email }, prepared: password_hash }) =>
    present(await createUser(db, { email, password_hash, added_by: "operator" })),
});

const get = query({
  name: "users.get",
  summary: "Read one user.",
  route: "GET /v1/public/users/{user_id}",
  access: operatorOnly,
  input: z.strictObject({ user_id: UserId }),
  output: UserResult,
  example: { arguments: { user_id: "<user_id>" } },
  run: async ({ db, input }) => present(await requireUser(db, input.user_id)),
});

const list = query({
  name: "users.list",
  summary: "List the users of the whole server.",
  notes: "An invitation does not prove that an address belongs to whoever accepted it.",
  route: "GET /v1/public/users",
  access: operatorOnly,
  input: z.strictObject({
    ...pageArguments,
    search: z.string().max(254).optional().describe("Part of the address, in any case"),
    added_by: word(["operator", "invitation"]).optional().describe("Only users who came this way"),
  }),
  output: pageSchema(UserResult),
  example: { arguments: { search: "<customer>" }, after: ["users.add"] },
  run(context) {
    const { search, added_by } = context.input;
    let from = context.db.selectFrom("users");
    if (search) from = from.where(contains("email", search));
    if (added_by) from = from.where("added_by", "=", added_by);
    return pageOf(context, {
      table: "users",
      from,
      select: (users) => users.selectAll(),
      present: (rows) => rows.map(present),
    });
  },
});

const update = command({
  name: "users.update",
  summary: "Change a user's address or password.",
  notes: "A new password ends the user's logins and OAuth connections.",
  route: "PATCH /v1/public/users/{user_id}",
  access: operatorOnly,
  input: z.strictObject({
    user_id: UserId,
    email: Email.optional().describe("The new address"),
    password: Password.optional().describe("The new password: 10 to 256 characters"),
  }),
  output: UserResult,
  secrets: ["password"],
  example: { arguments: { user_id: "<user_id>", email: "anna@<customer>.example" } },
  destroys: ({ password }) => (password ? 1 : 0),
  prepare: async ({ input }) => input.password && hashChosenPassword(input.password),
  async run({ db, input, prepared: hash }) {
    const user = await requireUser(db, input.user_id);
    const { email = user.email } = input;
    if (hash) await setPassword(db, user, hash);
    if (email !== user.email) {
      await requireUnusedEmail(db, email);
      const changes = { email, updated_at: now() };
      await db.updateTable("users").set(changes).where("id", "=", user.id).execute();
    }
    return present({ ...user, email });
  },
});

const remove = command({
  name: "users.delete",
  summary: "Delete a user, with their logins, grants and memberships.",
  notes: "It is refused for an account's last owner. Appoint another, or revoke that grant first.",
  route: "DELETE /v1/public/users/{user_id}",
  access: operatorOnly,
  input: z.strictObject({ user_id: UserId }),
  output: Empty,
  example: { arguments: { user_id: "<user_id>" } },
  destroys: () => 1,
  async run({ db, input, affects }) {
    const { id } = await requireUser(db, input.user_id);
    const lost = await grantsOf(db, id);
    await endTokens(db, id);
    await stripSubject(db, id);
    await db.deleteFrom("users").where("id", "=", id).execute();
    await requireOwnersLeft(db, lost);
    for (const { account_id } of lost) if (account_id) affects(account_id);
    return {};
  },
});

export const userFunctions = [add, get, list, update, remove];
