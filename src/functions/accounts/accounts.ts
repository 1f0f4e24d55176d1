import { sql } from "kysely";
import { z } from "zod";
import { isOperator } from "../../access/caller.ts";
import { across, on } from "../../catalog/access-rules.ts";
import { command, query } from "../../catalog/declare.ts";
import { AccountId, Empty, Id, Name, StatusFilter } from "../../catalog/fields.ts";
import { pageArguments, pageOf, pageSchema } from "../../catalog/paging.ts";
import { stamps } from "../../catalog/rows.ts";
import { ApiError } from "../../errors/api-error.ts";
import { contains, named } from "../names.ts";
import { requireEmpty } from "../require-empty.ts";
import { removeAccessIn } from "./account-access.ts";
import {
  Account,
  AccountStatus,
  accountListing,
  changesTo,
  insertAccounts,
  presentAccount,
  updateAccount,
} from "./account-rows.ts";
import { idNotYours, requireUnusedId } from "./chosen-ids.ts";

const clientFilter = Id.nullish().describe("Only this client's accounts");
const statusFilter = StatusFilter.nullish().describe("Only accounts with this status, in any case");

const get = query({
  name: "accounts.get",
  summary: "Read one account.",
  route: "GET /v1/public/accounts/{account_id}",
  access: on("account", "account_id", "account.view"),
  input: z.strictObject({ account_id: AccountId }),
  output: Account,
  example: { arguments: { account_id: "<account_id>" } },
  run: ({ target }) => presentAccount(target),
});

const list = query({
  name: "accounts.list",
  summary: "List the accounts that you can see, oldest first.",
  route: "GET /v1/public/accounts",
  access: across("account", "account.view"),
  input: z.strictObject({ client_id: clientFilter, ...pageArguments, status: statusFilter }),
  output: pageSchema(Account),
  example: { arguments: { client_id: "<client_id>", status: "active" } },
  run: (context) => pageOf(context, accountListing(context.db, context.target, context.input)),
});

const search = query({
  name: "accounts.search",
  summary: "Find accounts by part of their own or their client's name.",
  route: "GET /v1/public/accounts/search",
  access: across("account", "account.view"),
  input: z.strictObject({
    query: z.string().trim().max(200).describe("Part of a name, in any case, or a whole UUID"),
    client_id: clientFilter,
    ...pageArguments,
    status: statusFilter,
  }),
  output: pageSchema(Account),
  example: { arguments: { query: "<customer>" } },
  run(context) {
    const { db, input, target: visible } = context;
    const matches = sql<boolean>`(${contains("accounts.name_key", input.query)}
      or accounts.id = ${input.query.toLowerCase()}
      or accounts.client_id in (select id from clients where ${contains("clients.name_key", input.query)}))`;
    return pageOf(context, accountListing(db, sql`${visible} and ${matches}`, input));
  },
});

const add = command({
  name: "accounts.add",
  summary: "Add an account to a client.",
  route: "POST /v1/public/accounts",
  access: on("client", "client_id", "account.manage"),
  input: z.strictObject({
    client_id: Id.describe("The client that will own it"),
    name: Name.describe("The name that people see"),
    id: Id.optional().describe("A UUID to keep from another system; for the operator alone"),
    status: AccountStatus.optional().describe("Its first status, active by default"),
  }),
  output: Account,
  example: { arguments: { client_id: "<client_id>", name: "<customer> Europe" } },
  async run({ db, input, caller, target: client, affects }) {
    if (input.id && !isOperator(caller)) throw idNotYours();
    await requireUnusedId(db, "accounts", input.id);
    const status = input.status ?? "active";
    const account = { ...stamps(input.id), ...named(input.name), client_id: client.id, status };
    await insertAccounts(db, [account]);
    affects(account.id);
    return presentAccount({ ...account, client_name: client.name });
  },
});

const update = command({
  name: "accounts.update",
  summary: "Rename an account or change its status.",
  notes:
    "Changing the status takes account.manage on the client. An account that is not active is " +
    "read-only to its own members, except that they can still revoke.",
  route: "PATCH /v1/public/accounts/{account_id}",
  access: on("account", "account_id", "account.manage"),
  input: z.strictObject({
    account_id: AccountId,
    name: Name.optional().describe("The new name"),
    status: AccountStatus.optional().describe("The new status"),
  }),
  output: Account,
  example: { arguments: { account_id: "<account_id>", name: "<customer> Sales" } },
  async run({ db, input, guard, target: account }) {
    const changes = changesTo(account, input);
    if (!changes) return presentAccount(account);
    const client = { type: "client", key: account.client_id } as const;
    if (changes.status && !(await guard.find(client, "account.manage"))) {
      const message = "Changing an account's status needs account.manage on its client.";
      throw new ApiError("permission_denied", message);
    }
    return presentAccount(await updateAccount(db, account, changes));
  },
});

const remove = command({
  name: "accounts.delete",
  summary: "Delete an account that holds no domains.",
  notes:
    "Its workspaces, service accounts, groups and grants go with it. It is refused while any of " +
    "them gives access beyond the account.",
  route: "DELETE /v1/public/accounts/{account_id}",
  access: on("account", "account_id", "account.manage"),
  input: z.strictObject({ account_id: AccountId }),
  output: Empty,
  example: { arguments: { account_id: "<account_id>" } },
  destroys: () => 1,
  async run({ db, target: account }) {
    const domains = db.selectFrom("domains").where("account_id", "=", account.id);
    await requireEmpty("account", { domain: domains });
    await removeAccessIn(db, account.id);
    await db.deleteFrom("accounts").where("id", "=", account.id).execute();
    return {};
  },
});

export const accountFunctions = [get, list, search, add, update, remove];
