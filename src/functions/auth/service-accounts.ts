import { z } from "zod";
import { grantsOf, requireHoldingAllOf } from "../../access/holdings.ts";
import { requireNoLockOut } from "../../access/last-owner.ts";
import {
  createServiceAccount,
  revokeServiceAccount,
  rotateServiceAccount,
  tokenPrefix,
  type WithToken,
} from "../../access/service-accounts.ts";
import { type Context, command, query } from "../../catalog/declare.ts";
import { AccountId, Id, Instant, Name, Time } from "../../catalog/fields.ts";
import { now, type Row } from "../../catalog/rows.ts";
import { ApiError, invalidArgument, notFound } from "../../errors/api-error.ts";
import { includeRevoked, managesAccess } from "./grants.ts";

const ServiceAccount = z
  .strictObject({
    id: z.string().describe("The service account's UUID, which grants name as their subject"),
    account_id: z.string().describe("The account that it lives in"),
    name: z.string().describe("What it is for"),
    token_prefix: z.string().describe("How its token starts"),
    token_last4: z.string().describe("How its token ends"),
    token_public_id: z.string().describe("Identifies the current token without revealing it"),
    created_at: Time.describe("When it was made"),
    updated_at: Time.describe("When it last changed"),
    expires_at: Time.nullable().describe("When its token stops working"),
    last_used_at: Time.nullable().describe("When its token was last used, to the minute"),
    revoked_at: Time.nullable().describe("When it was revoked"),
  })
  .meta({ title: "ServiceAccount" });

const NewToken = ServiceAccount.extend({
  token: z.string().describe("The bearer token, shown this once"),
}).meta({ title: "ServiceAccountWithToken" });

const OneServiceAccount = z.strictObject({
  account_id: AccountId,
  service_account_id: Id.describe("The service account's UUID"),
});

const oneExample = {
  arguments: { account_id: "<account_id>", service_account_id: "<service_account_id>" },
};

function present(row: Row<"service_accounts">): z.input<typeof ServiceAccount> {
  return {
    id: row.id,
    account_id: String(row.account_id),
    name: row.name,
    token_prefix: tokenPrefix(row.token_public_id),
    token_last4: row.token_last4,
    token_public_id: row.token_public_id,
    created_at: row.created_at,
    updated_at: row.updated_at,
    expires_at: row.expires_at,
    last_used_at: row.last_used_at,
    revoked_at: row.revoked_at,
  };
}

function presentWithToken(row: WithToken): z.input<typeof NewToken> {
  return { ...present(row), token: row.token };
}

async function changeable({
  db,
  input,
  caller,
}: Context<z.output<typeof OneServiceAccount>, unknown>): Promise<Row<"service_accounts">> {
  const row = await db
    .selectFrom("service_accounts")
    .selectAll()
    .where("id", "=", input.service_account_id)
    .where("account_id", "=", input.account_id)
    .executeTakeFirst();
  if (!row) throw notFound("service account");
  await requireHoldingAllOf(db, caller, row.id);
  return row;
}

const create = command({
  name: "auth.service_accounts.create",
  summary: "Make a token for an agent. It can do nothing until it is given grants.",
  route: "POST /v1/public/accounts/{account_id}/auth/service-accounts",
  access: managesAccess,
  input: z.strictObject({
    account_id: AccountId,
    name: Name.describe("What it is for"),
    expires_at: Instant.optional().describe("When the token stops working; never by default"),
  }),
  output: NewToken,
  secrets: ["token"],
  example: {
    arguments: { account_id: "<account_id>", name: "Support agent" },
    gives: { service_account_id: "id" },
  },
  async run({ db, input: { account_id, name, expires_at = null } }) {
    if (expires_at !== null && expires_at <= now()) {
      throw invalidArgument("expires_at", "must be in the future");
    }
    return presentWithToken(await createServiceAccount(db, { account_id, name, expires_at }));
  },
});

const list = query({
  name: "auth.service_accounts.list",
  summary: "List an account's service accounts.",
  route: "GET /v1/public/accounts/{account_id}/auth/service-accounts",
  access: managesAccess,
  input: z.strictObject({
    account_id: AccountId,
    include_revoked: includeRevoked,
  }),
  output: z.array(ServiceAccount),
  example: { arguments: { account_id: "<account_id>" }, after: ["auth.service_accounts.create"] },
  async run({ db, input }) {
    let rows = db.selectFrom("service_accounts").where("account_id", "=", input.account_id);
    if (!input.include_revoked) rows = rows.where("revoked_at", "is", null);
    return (await rows.selectAll().orderBy("created_at").orderBy("id").execute()).map(present);
  },
});

const rotate = command({
  name: "auth.service_accounts.rotate",
  summary: "Replace a service account's token. The old one stops working at once.",
  notes: "It takes holding every grant that the service account holds.",
  route: "POST /v1/public/accounts/{account_id}/auth/service-accounts/{service_account_id}/rotate",
  access: managesAccess,
  input: OneServiceAccount,
  output: NewToken,
  secrets: ["token"],
  example: oneExample,
  destroys: () => 1,
  async run(context) {
    const row = await changeable(context);
    const hasExpired = row.expires_at !== null && row.expires_at <= now();
    if (row.revoked_at || hasExpired) {
      const state = row.revoked_at ? "is revoked" : "has expired";
      throw new ApiError("conflict", `The service account ${state}. Make a new one.`);
    }
    return presentWithToken(await rotateServiceAccount(context.db, row));
  },
});

const revoke = command({
  name: "auth.service_accounts.revoke",
  summary: "End a service account, with its token and grants, for good.",
  notes: "It takes holding every grant that the service account holds.",
  route: "DELETE /v1/public/accounts/{account_id}/auth/service-accounts/{service_account_id}",
  access: managesAccess,
  input: OneServiceAccount,
  output: ServiceAccount,
  example: oneExample,
  destroys: () => 1,
  evenIfInactive: true,
  async run(context) {
    const row = await changeable(context);
    const lost = await grantsOf(context.db, row.id);
    const revoked = await revokeServiceAccount(context.db, row);
    await requireNoLockOut(context, lost);
    return present(revoked);
  },
});

export const serviceAccountFunctions = [create, list, rotate, revoke];
