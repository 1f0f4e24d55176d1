import { z } from "zod";
import { command, query } from "../../catalog/declare.ts";
import { AccountId, Empty, Id, Time } from "../../catalog/fields.ts";
import { pageArguments, pageOf, pageSchema } from "../../catalog/paging.ts";
import { type Db, MailDirectory, now, type Row, stamps } from "../../catalog/rows.ts";
import { ApiError } from "../../errors/api-error.ts";
import { isInternal } from "../../mail/routing.ts";
import { AnyAddress } from "./fields.ts";
import { startVerification } from "./forwarding-confirmation.ts";
import {
  isIn,
  onScope,
  onScoped,
  requireRoomIn,
  type Scope,
  scopeArguments,
  scopeFields,
  scopeFilters,
  withinScopes,
} from "./scoped-access.ts";

const Forwarding = z
  .strictObject({
    id: z.string().describe("The forwarding's UUID"),
    active: z.boolean().describe("Whether it is switched on"),
    ...scopeFields,
    target_email: z.string().describe("Who gets the copies"),
    verification_required: z.boolean().describe("Whether the target is outside the account"),
    verification_state: z
      .string()
      .describe("internal or verified, which forward; pending or expired, which do not"),
    verification_sent_at: Time.nullable().describe("When the target was asked to confirm"),
    verification_expires_at: Time.nullable().describe("Until when it can confirm"),
    verification_verified_at: Time.nullable().describe("When it confirmed"),
    created_at: Time.describe("When it was added"),
    updated_at: Time.describe("When it last changed"),
  })
  .meta({ title: "Forwarding" });

type Rule = Row<"forwarding">;
type Presented = z.input<typeof Forwarding>;

const Target = AnyAddress.describe("Who gets the copies");
const OneRule = z.strictObject({
  account_id: AccountId,
  forwarding_id: Id.describe("The forwarding's UUID"),
});
const oneRule = { account_id: "<account_id>", forwarding_id: "<forwarding_id>" };
const manage = onScoped("forwarding", "forwarding_id", "forwarding.manage");

async function present(db: Db, rule: Rule): Promise<Presented> {
  const state = await currentState(db, rule);
  return {
    id: rule.id,
    active: rule.active === 1,
    scope_id: rule.scope_id,
    scope_type: rule.scope_type,
    target_email: rule.target,
    verification_required: state !== "internal",
    verification_state: state,
    verification_sent_at: rule.sent_at,
    verification_expires_at: rule.expires_at,
    verification_verified_at: rule.verified_at,
    created_at: rule.created_at,
    updated_at: rule.updated_at,
  };
}

/** A target can become a mailbox of the account, or stop being one, after the rule was stored. */
async function currentState(
  db: Db,
  { state, expires_at, account_id, target }: Rule,
): Promise<Rule["state"] | "expired"> {
  if (state === "verified") return state;
  if (await isInternal(new MailDirectory(db), account_id, target)) return "internal";
  return expires_at !== null && expires_at > now() ? "pending" : "expired";
}

async function change(db: Db, rule: Rule, columns: Partial<Rule>): Promise<Presented> {
  const changes = { ...columns, updated_at: now() };
  await db.updateTable("forwarding").set(changes).where("id", "=", rule.id).execute();
  return present(db, { ...rule, ...changes });
}

async function requireNewTarget(db: Db, scope: Scope, target: string): Promise<void> {
  const rules = await db.selectFrom("forwarding").select("target").where(isIn(scope)).execute();
  if (!rules.some((rule) => rule.target.toLowerCase() === target.toLowerCase())) return;
  throw new ApiError("conflict", `The ${scope.scope_type} already forwards to ${target}.`);
}

const add = command({
  name: "forwarding.add",
  summary: "Send a copy of a domain's, workspace's or account's incoming mail to an address.",
  notes:
    "A mailbox on a verified domain of the same account is internal. Any other target is mailed a " +
    "link, and gets nothing until it confirms.",
  route: "POST /v1/public/accounts/{account_id}/forwarding",
  access: onScope("forwarding.manage"),
  input: z.strictObject({ account_id: AccountId, target_email: Target, ...scopeArguments }),
  output: Forwarding,
  example: {
    arguments: {
      account_id: "<account_id>",
      target_email: "copy@archive.example",
      domain: "<domain>",
    },
    gives: { forwarding_id: "id" },
  },
  async run(context) {
    const { db, input, target: scope } = context;
    const target = input.target_email;
    await requireNewTarget(db, scope, target);
    await requireRoomIn(db, "forwarding", scope);
    const verification = await startVerification(context, scope, target);
    const rule: Rule = { ...stamps(), ...scope, target, active: 1, ...verification };
    await db.insertInto("forwarding").values(rule).execute();
    return present(db, rule);
  },
});

const get = query({
  name: "forwarding.get",
  summary: "Read one forwarding.",
  route: "GET /v1/public/accounts/{account_id}/forwarding/{forwarding_id}",
  access: onScoped("forwarding", "forwarding_id", "forwarding.view"),
  input: OneRule,
  output: Forwarding,
  example: { arguments: oneRule },
  run: ({ db, target }) => present(db, target),
});

const list = query({
  name: "forwarding.list",
  summary: "List an account's forwarding.",
  route: "GET /v1/public/accounts/{account_id}/forwarding",
  access: withinScopes("forwarding.view"),
  input: z.strictObject({ account_id: AccountId, ...scopeFilters, ...pageArguments }),
  output: pageSchema(Forwarding),
  example: { arguments: { account_id: "<account_id>" }, after: ["forwarding.add"] },
  run: (context) =>
    pageOf(context, {
      table: "forwarding",
      from: context.db.selectFrom("forwarding").where(context.target),
      select: (rules) => rules.selectAll(),
      present: (rules) => Promise.all(rules.map((rule) => present(context.db, rule))),
    }),
});

const update = command({
  name: "forwarding.update",
  summary: "Point a forwarding at another address, which must confirm if it is outside.",
  route: "PATCH /v1/public/accounts/{account_id}/forwarding/{forwarding_id}",
  access: manage,
  input: OneRule.extend({ target_email: Target }),
  output: Forwarding,
  example: { arguments: { ...oneRule, target_email: "records@archive.example" } },
  async run(context) {
    const { db, input, target: rule } = context;
    const target = input.target_email;
    if (target === rule.target) return present(db, rule);
    await requireNewTarget(db, rule, target);
    return change(db, rule, { target, ...(await startVerification(context, rule, target)) });
  },
});

const activate = command({
  name: "forwarding.activate",
  summary: "Switch a forwarding on or off.",
  route: "PATCH /v1/public/accounts/{account_id}/forwarding/{forwarding_id}/active",
  access: manage,
  input: OneRule.extend({ active: z.boolean().describe("Whether it is switched on") }),
  output: Forwarding,
  example: { arguments: { ...oneRule, active: false } },
  run: ({ db, input, target }) => change(db, target, { active: input.active ? 1 : 0 }),
});

const resend = command({
  name: "forwarding.resend",
  summary: "Ask a pending or expired target to confirm again. The earlier link stops working.",
  route: "POST /v1/public/accounts/{account_id}/forwarding/{forwarding_id}/resend",
  access: manage,
  input: OneRule,
  output: Forwarding,
  example: { arguments: oneRule },
  async run(context) {
    const { db, target: rule } = context;
    if (rule.state === "verified")
      throw new ApiError("conflict", "The target has already confirmed.");
    return change(db, rule, await startVerification(context, rule, rule.target));
  },
});

const remove = command({
  name: "forwarding.delete",
  summary: "Delete a forwarding.",
  route: "DELETE /v1/public/accounts/{account_id}/forwarding/{forwarding_id}",
  access: manage,
  input: OneRule,
  output: Empty,
  example: { arguments: oneRule },
  destroys: () => 1,
  async run({ db, target }) {
    await db.deleteFrom("forwarding").where("id", "=", target.id).execute();
    return {};
  },
});

export const forwardingFunctions = [add, get, list, update, activate, resend, remove];
