import { z } from "zod";
import { on, within } from "../../catalog/access-rules.ts";
import { command, query } from "../../catalog/declare.ts";
import { AccountId, Empty, Id, Name, Time } from "../../catalog/fields.ts";
import { pageArguments, pageOf, pageSchema } from "../../catalog/paging.ts";
import { now, type Row, stamps } from "../../catalog/rows.ts";
import { ApiError } from "../../errors/api-error.ts";
import { attachedTo, forgetResource } from "../mail/scopes.ts";
import { named } from "../names.ts";
import { requireEmpty } from "../require-empty.ts";
import { requireFreeName } from "./unique-names.ts";

const Workspace = z
  .strictObject({
    id: z.string().describe("The workspace's UUID"),
    account_id: z.string().describe("The account that it belongs to"),
    name: z.string().describe("The name that people see"),
    status: z.string().describe("Always active"),
    created_at: Time.describe("When it was added"),
    updated_at: Time.describe("When it last changed"),
  })
  .meta({ title: "Workspace" });

function present(row: Row<"workspaces">): z.input<typeof Workspace> {
  const { id, account_id, name, created_at, updated_at } = row;
  return { id, account_id, name, status: "active", created_at, updated_at };
}

const oneWorkspace = { account_id: AccountId, workspace_id: Id.describe("The workspace's UUID") };
const exampleWorkspace = { account_id: "<account_id>", workspace_id: "<workspace_id>" };

const add = command({
  name: "workspaces.add",
  summary: "Add a workspace, which groups domains within an account.",
  route: "POST /v1/public/accounts/{account_id}/workspaces",
  access: on("account", "account_id", "workspace.manage"),
  input: z.strictObject({
    account_id: AccountId,
    name: Name.describe("A name that no other workspace of the account has"),
  }),
  output: Workspace,
  example: {
    arguments: { account_id: "<account_id>", name: "Outreach" },
    gives: { workspace_id: "id" },
  },
  async run({ db, input: { account_id, name } }) {
    const workspace = { ...stamps(), ...named(name), account_id, is_default: 0 as const };
    await requireFreeName(db, "workspaces", workspace);
    await db.insertInto("workspaces").values(workspace).execute();
    return present(workspace);
  },
});

const get = query({
  name: "workspaces.get",
  summary: "Read one workspace.",
  route: "GET /v1/public/accounts/{account_id}/workspaces/{workspace_id}",
  access: on("workspace", "workspace_id", "workspace.view"),
  input: z.strictObject(oneWorkspace),
  output: Workspace,
  example: { arguments: exampleWorkspace },
  run: ({ target }) => present(target),
});

const list = query({
  name: "workspaces.list",
  summary: "List an account's workspaces, starting with its default one.",
  route: "GET /v1/public/accounts/{account_id}/workspaces",
  access: within("workspace", "workspace.view"),
  input: z.strictObject({ account_id: AccountId, ...pageArguments }),
  output: pageSchema(Workspace),
  example: { arguments: { account_id: "<account_id>" } },
  run: (context) =>
    pageOf(context, {
      table: "workspaces",
      from: context.db.selectFrom("workspaces").where(context.target),
      select: (workspaces) => workspaces.selectAll(),
      present: (rows) => rows.map(present),
    }),
});

const update = command({
  name: "workspaces.update",
  summary: "Rename a workspace.",
  route: "PATCH /v1/public/accounts/{account_id}/workspaces/{workspace_id}",
  access: on("workspace", "workspace_id", "workspace.manage"),
  input: z.strictObject({ ...oneWorkspace, name: Name.optional().describe("The new name") }),
  output: Workspace,
  example: { arguments: { ...exampleWorkspace, name: "Outreach Europe" } },
  async run({ db, input: { name }, target: workspace }) {
    if (name === undefined || name === workspace.name) return present(workspace);
    const changes = { ...named(name), updated_at: now() };
    await requireFreeName(db, "workspaces", { ...workspace, ...changes });
    await db.updateTable("workspaces").set(changes).where("id", "=", workspace.id).execute();
    return present({ ...workspace, ...changes });
  },
});

const remove = command({
  name: "workspaces.delete",
  summary: "Delete a workspace that holds nothing.",
  notes: "The account's default workspace cannot be deleted.",
  route: "DELETE /v1/public/accounts/{account_id}/workspaces/{workspace_id}",
  access: on("workspace", "workspace_id", "workspace.manage"),
  input: z.strictObject(oneWorkspace),
  output: Empty,
  example: { arguments: exampleWorkspace },
  destroys: () => 1,
  async run({ db, target: { id, is_default } }) {
    if (is_default) throw new ApiError("conflict", "The default workspace cannot be deleted.");
    await requireEmpty("workspace", {
      domain: db.selectFrom("domains").where("workspace_id", "=", id),
      ...attachedTo(db, "workspace", id),
    });
    await forgetResource(db, "workspace", id);
    await db.deleteFrom("workspaces").where("id", "=", id).execute();
    return {};
  },
});

export const workspaceFunctions = [add, get, list, update, remove];
