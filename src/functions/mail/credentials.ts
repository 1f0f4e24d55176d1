import { z } from "zod";
import { command, query } from "../../catalog/declare.ts";
import { AccountId, Empty, Id, Name, Time } from "../../catalog/fields.ts";
import { pageArguments, pageOf, pageSchema } from "../../catalog/paging.ts";
import { now, type Row, stamps } from "../../catalog/rows.ts";
import { invalidArgument } from "../../errors/api-error.ts";
import { MailPassword, type NewPassword, newPassword } from "./passwords.ts";
import {
  onScope,
  onScoped,
  requireRoomIn,
  scopeArguments,
  scopeFields,
  scopeFilters,
  withinScopes,
} from "./scoped-access.ts";

const Credential = z
  .strictObject({
    id: z.string().describe("The master password's UUID"),
    name: z.string().describe("What it is for"),
    ...scopeFields,
    created_at: Time.describe("When it was added"),
    updated_at: Time.describe("When it last changed"),
  })
  .meta({ title: "Credential" });

const NewCredential = Credential.extend({
  generated_secret: z
    .string()
    .optional()
    .describe("The password if it was generated, shown this once"),
}).meta({ title: "CredentialWithSecret" });

const secretArguments = {
  generate: z.boolean().optional().describe("Have a password generated"),
  value: MailPassword.optional().describe("A chosen password of 10 to 256 characters"),
};

type SecretChoice = z.output<z.ZodObject<typeof secretArguments>>;

const secrets = ["value", "generated_secret"];
const OneCredential = z.strictObject({
  account_id: AccountId,
  credential_id: Id.describe("The master password's UUID"),
});
const oneCredential = { account_id: "<account_id>", credential_id: "<credential_id>" };
const manage = onScoped("master_passwords", "credential_id", "credential.manage");

function present(row: Row<"master_passwords">): z.input<typeof Credential> {
  const { id, name, scope_id, scope_type, created_at, updated_at } = row;
  return { id, name, scope_id, scope_type, created_at, updated_at };
}

function secretFor({ generate, value }: SecretChoice): Promise<NewPassword> {
  if (generate && value !== undefined) throw invalidArgument("value", "does not go with generate");
  if (generate === false && value === undefined) {
    throw invalidArgument("value", "is required when generate is false");
  }
  return newPassword(value);
}

function replacesSecret({ generate, value }: SecretChoice): boolean {
  return generate === true || value !== undefined;
}

const add = command({
  name: "credentials.add",
  summary:
    "Add a master password, which logs in to every mailbox of a domain, workspace or account.",
  notes: "Without a value, one is generated.",
  route: "POST /v1/public/accounts/{account_id}/credentials",
  access: onScope("credential.manage"),
  input: z.strictObject({
    account_id: AccountId,
    name: Name.describe("What it is for"),
    domain: scopeArguments.domain,
    ...secretArguments,
    workspace_id: scopeArguments.workspace_id,
  }),
  output: NewCredential,
  secrets,
  example: {
    arguments: {
      account_id: "<account_id>",
      name: "Migration",
      domain: "<domain>",
      generate: true,
    },
    gives: { credential_id: "id" },
  },
  prepare: ({ input }) => secretFor(input),
  async run({ db, input, target: scope, prepared: { password, password_hash } }) {
    await requireRoomIn(db, "master_passwords", scope);
    const row = { ...stamps(), ...scope, name: input.name, password_hash };
    await db.insertInto("master_passwords").values(row).execute();
    return { ...present(row), ...(input.value === undefined && { generated_secret: password }) };
  },
});

const get = query({
  name: "credentials.get",
  summary: "Read a master password's name and scope. The password itself is never shown again.",
  route: "GET /v1/public/accounts/{account_id}/credentials/{credential_id}",
  access: onScoped("master_passwords", "credential_id", "credential.view"),
  input: OneCredential,
  output: Credential,
  example: { arguments: oneCredential },
  run: ({ target }) => present(target),
});

const list = query({
  name: "credentials.list",
  summary: "List an account's master passwords.",
  route: "GET /v1/public/accounts/{account_id}/credentials",
  access: withinScopes("credential.view"),
  input: z.strictObject({ account_id: AccountId, ...scopeFilters, ...pageArguments }),
  output: pageSchema(Credential),
  example: { arguments: { account_id: "<account_id>" }, after: ["credentials.add"] },
  run: (context) =>
    pageOf(context, {
      table: "master_passwords",
      from: context.db.selectFrom("master_passwords").where(context.target),
      select: (rows) => rows.selectAll(),
      present: (rows) => rows.map(present),
    }),
});

const update = command({
  name: "credentials.update",
  summary: "Rename a master password, or replace it with a chosen or generated one.",
  route: "PATCH /v1/public/accounts/{account_id}/credentials/{credential_id}",
  access: manage,
  input: OneCredential.extend({
    name: Name.optional().describe("The new name"),
    ...secretArguments,
  }),
  output: NewCredential,
  secrets,
  example: { arguments: { ...oneCredential, generate: true } },
  destroys: (input) => (replacesSecret(input) ? 1 : 0),
  prepare: async ({ input }) => (replacesSecret(input) ? secretFor(input) : undefined),
  async run({ db, input, target: row, prepared: secret }) {
    const { name = row.name } = input;
    const changes = { name, password_hash: (secret ?? row).password_hash, updated_at: now() };
    await db.updateTable("master_passwords").set(changes).where("id", "=", row.id).execute();
    const shown = input.generate && { generated_secret: secret?.password };
    return { ...present({ ...row, ...changes }), ...shown };
  },
});

const remove = command({
  name: "credentials.delete",
  summary: "Delete a master password.",
  route: "DELETE /v1/public/accounts/{account_id}/credentials/{credential_id}",
  access: manage,
  input: OneCredential,
  output: Empty,
  example: { arguments: oneCredential },
  destroys: () => 1,
  evenIfInactive: true,
  async run({ db, target }) {
    await db.deleteFrom("master_passwords").where("id", "=", target.id).execute();
    return {};
  },
});

export const credentialFunctions = [add, get, list, update, remove];
