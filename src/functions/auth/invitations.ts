import { z } from "zod";
import { Assignment, assignmentsOf } from "../../access/assignments.ts";
import {
  INVITATION_DAYS,
  type Invitation,
  newLink,
  offersOf,
  requireOfferable,
  statusOf,
} from "../../access/invitations.ts";
import { type Context, command, query } from "../../catalog/declare.ts";
import { AccountId, Id, StatusFilter, Time } from "../../catalog/fields.ts";
import { type Db, newId, now } from "../../catalog/rows.ts";
import { ApiError, notFound } from "../../errors/api-error.ts";
import { AnyAddress } from "../mail/fields.ts";
import { NamedAssignment, offerOf } from "./assignments.ts";
import { managesAccess } from "./grants.ts";
import { mailInvitation } from "./invitation-letter.ts";

const MOST_ASSIGNMENTS = 50;

const InvitationResult = z
  .strictObject({
    id: z.string().describe("The invitation's UUID"),
    email: z.string().describe("Where it was sent"),
    assignments: z.array(Assignment).describe("What accepting it gives"),
    status: z.string().describe("pending, accepted, revoked or expired"),
    note: z.string().nullable().describe("A message for its reader"),
    created_at: Time.describe("When it was made"),
    expires_at: Time.describe("When its link stops working"),
    accepted_at: Time.nullable().describe("When it was accepted"),
  })
  .meta({ title: "Invitation" });

const WithLink = InvitationResult.extend({
  accept_url: z
    .string()
    .describe("The one-time link, shown this once. Whoever holds it can accept"),
}).meta({ title: "InvitationWithLink" });

const OneInvitation = z.strictObject({
  account_id: AccountId,
  invitation_id: Id.describe("The invitation's UUID"),
});

const oneExample = { arguments: { account_id: "<account_id>", invitation_id: "<invitation_id>" } };

function present(row: Invitation): z.input<typeof InvitationResult> {
  const { id, email, note, created_at, expires_at, accepted_at } = row;
  const assignments = assignmentsOf(row);
  return {
    id,
    email,
    assignments,
    status: statusOf(row),
    note,
    created_at,
    expires_at,
    accepted_at,
  };
}

async function unaccepted({
  db,
  input,
}: Context<z.output<typeof OneInvitation>, unknown>): Promise<Invitation> {
  const row = await db
    .selectFrom("invitations")
    .selectAll()
    .where("id", "=", input.invitation_id)
    .where("account_id", "=", input.account_id)
    .executeTakeFirst();
  if (!row) throw notFound("invitation");
  if (!row.accepted_at) return row;
  throw new ApiError("conflict", "The invitation was accepted.", {
    hint: "To take its access back, revoke the user's grants.",
  });
}

async function change(db: Db, row: Invitation, columns: Partial<Invitation>): Promise<Invitation> {
  await db.updateTable("invitations").set(columns).where("id", "=", row.id).execute();
  return { ...row, ...columns };
}

const create = command({
  name: "auth.invitations.create",
  summary: "Invite a person with a one-time link, which is also mailed if the server sends mail.",
  notes:
    `The link works for ${INVITATION_DAYS} days. You can offer only what you hold, and must ` +
    "still hold it when the link is used.",
  route: "POST /v1/public/accounts/{account_id}/auth/invitations",
  access: managesAccess,
  input: z.strictObject({
    account_id: AccountId,
    email: AnyAddress.describe("Where to send it"),
    assignments: z
      .array(NamedAssignment)
      .min(1, "must not be empty")
      .max(MOST_ASSIGNMENTS, `must be at most ${MOST_ASSIGNMENTS}`)
      .describe("Each a role_key, capability_key, grant_kind or group_id, with its resource"),
    note: z
      .string()
      .max(1000, "must be at most 1000 characters")
      .optional()
      .describe("A message for its reader"),
    locale: z
      .string()
      .max(35)
      .optional()
      .describe("The reader's language. The letter is in English"),
  }),
  output: WithLink,
  secrets: ["accept_url"],
  example: {
    arguments: {
      account_id: "<account_id>",
      email: "ben@<customer>.example",
      assignments: [{ role_key: "editor", resource_type: "account", resource_id: "<account_id>" }],
    },
    gives: { invitation_id: "id" },
  },
  async run(context) {
    const { db, input, caller, services, target: account } = context;
    const offers = input.assignments.map((named) => offerOf(named, account));
    for (const offer of offers) await requireOfferable(context, account.id, offer);

    const { url, columns } = newLink(services.publicUrl, caller);
    const { account_id, email, note = null, locale = null } = input;
    const row = await db
      .insertInto("invitations")
      .values({
        id: newId(),
        account_id,
        email,
        note,
        locale,
        offers: JSON.stringify(offers),
        links_made: 1,
        created_at: now(),
        ...columns,
      })
      .returningAll()
      .executeTakeFirstOrThrow();
    await mailInvitation(context, row, url);
    return { ...present(row), accept_url: url };
  },
});

const list = query({
  name: "auth.invitations.list",
  summary: "List an account's invitations.",
  route: "GET /v1/public/accounts/{account_id}/auth/invitations",
  access: managesAccess,
  input: z.strictObject({
    account_id: AccountId,
    email: AnyAddress.optional().describe("Only those sent to this address, in any case"),
    status: StatusFilter.optional().describe("Only those with this status, in any case"),
  }),
  output: z.array(InvitationResult),
  example: { arguments: { account_id: "<account_id>" }, after: ["auth.invitations.create"] },
  async run({ db, input: { account_id, email, status } }) {
    let rows = db.selectFrom("invitations").where("account_id", "=", account_id);
    if (email) rows = rows.where(({ fn }) => fn("lower", ["email"]), "=", email.toLowerCase());
    const all = (await rows.selectAll().orderBy("created_at").orderBy("id").execute()).map(present);
    return all.filter((invitation) => status === undefined || invitation.status === status);
  },
});

const resend = command({
  name: "auth.invitations.resend",
  summary: "Replace an invitation's link, and mail the new one. The old one stops working.",
  notes: "It takes holding everything that the invitation offers.",
  route: "POST /v1/public/accounts/{account_id}/auth/invitations/{invitation_id}/resend",
  access: managesAccess,
  input: OneInvitation,
  output: WithLink,
  secrets: ["accept_url"],
  example: oneExample,
  async run(context) {
    const row = await unaccepted(context);
    if (row.revoked_at)
      throw new ApiError("conflict", "The invitation is revoked. Make a new one.");
    for (const offer of offersOf(row)) await requireOfferable(context, row.account_id, offer);

    const { url, columns } = newLink(context.services.publicUrl, context.caller);
    const renewed = await change(context.db, row, { ...columns, links_made: row.links_made + 1 });
    await mailInvitation(context, renewed, url);
    return { ...present(renewed), accept_url: url };
  },
});

const revoke = command({
  name: "auth.invitations.revoke",
  summary: "Withdraw an invitation that has not been accepted.",
  notes: "It takes holding everything that the invitation offers.",
  route: "DELETE /v1/public/accounts/{account_id}/auth/invitations/{invitation_id}",
  access: managesAccess,
  input: OneInvitation,
  output: InvitationResult,
  example: oneExample,
  destroys: () => 1,
  evenIfInactive: true,
  async run(context) {
    const row = await unaccepted(context);
    if (row.revoked_at) return present(row);
    for (const offer of offersOf(row)) {
      await requireOfferable(context, row.account_id, offer).catch(unlessDeleted);
    }
    return present(await change(context.db, row, { revoked_at: now() }));
  },
});

/** Nobody holds a resource or group that is gone, and its invitation can still be withdrawn. */
function unlessDeleted(error: unknown): void {
  if (ApiError.from(error).code !== "not_found") throw error;
}

export const invitationFunctions = [create, list, resend, revoke];
