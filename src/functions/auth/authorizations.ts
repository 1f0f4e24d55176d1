import { z } from "zod";
import type { Grant } from "../../access/grants.ts";
import { command, query } from "../../catalog/declare.ts";
import { AccountId, Id, Time, word } from "../../catalog/fields.ts";
import {
  addGrant,
  grantFilters,
  includeRevoked,
  listGrants,
  managesAccess,
  revokeGrant,
} from "./grants.ts";
import { KINDS, rightArguments, wantedBy } from "./rights.ts";
import { subjectArguments } from "./subjects.ts";

const Authorization = z
  .strictObject({
    id: z.string().describe("The authorization's UUID"),
    grant_kind: z.string().describe("capability, account_owner or super_admin"),
    subject_id: z.string().describe("Who holds it"),
    subject_type: z.string().describe("user, group or service_account"),
    capability_key: z.string().nullable().describe("The capability, for that kind of grant"),
    resource_id: z.string().nullable().describe("What it is held on, with everything below"),
    resource_type: z.string().nullable().describe("The type of that resource"),
    created_at: Time.describe("When it was granted"),
    revoked_at: Time.nullable().describe("When it was revoked"),
  })
  .meta({ title: "Authorization" });

function present(grant: Grant): z.input<typeof Authorization> {
  return {
    id: grant.id,
    grant_kind: grant.kind,
    subject_id: grant.subject_id,
    subject_type: grant.subject_type,
    capability_key: grant.kind === "capability" ? grant.key : null,
    resource_id: grant.resource_id,
    resource_type: grant.resource_type,
    created_at: grant.created_at,
    revoked_at: grant.revoked_at,
  };
}

const grant = command({
  name: "auth.authorizations.grant",
  summary: "Give a user, group or service account a capability, or ownership, on a resource.",
  notes:
    "A grant reaches everything below its resource, so one on a client covers all its accounts. " +
    "You can grant only what you hold. Granting again returns the existing grant.",
  route: "POST /v1/public/accounts/{account_id}/auth/authorizations",
  access: managesAccess,
  input: z.strictObject({
    account_id: AccountId,
    grant_kind: word(KINDS).describe("What is granted"),
    ...subjectArguments,
    ...rightArguments,
  }),
  output: Authorization,
  example: {
    arguments: {
      account_id: "<account_id>",
      grant_kind: "capability",
      subject_id: "<service_account_id>",
      subject_type: "service_account",
      capability_key: "account.view",
    },
    gives: { authorization_id: "id" },
  },
  async run(context) {
    const { input, target: account } = context;
    return present(await addGrant(context, input, wantedBy(input, account)));
  },
});

const list = query({
  name: "auth.authorizations.list",
  summary: "List the authorizations granted through an account.",
  route: "GET /v1/public/accounts/{account_id}/auth/authorizations",
  access: managesAccess,
  input: z.strictObject({
    account_id: AccountId,
    ...grantFilters,
    grant_kind: word(KINDS).optional().describe("Only grants of this kind"),
    capability_key: z.string().optional().describe("Only grants of this capability"),
    include_revoked: includeRevoked,
  }),
  output: z.array(Authorization),
  example: { arguments: { account_id: "<account_id>" }, after: ["auth.authorizations.grant"] },
  async run({ db, input }) {
    const kinds = input.grant_kind ? [input.grant_kind] : KINDS;
    return (await listGrants(db, input, kinds, input.capability_key)).map(present);
  },
});

const revoke = command({
  name: "auth.authorizations.revoke",
  summary: "Take an authorization back, from the holder's next call on.",
  route: "DELETE /v1/public/accounts/{account_id}/auth/authorizations/{authorization_id}",
  access: managesAccess,
  input: z.strictObject({
    account_id: AccountId,
    authorization_id: Id.describe("The authorization's UUID"),
  }),
  output: Authorization,
  example: { arguments: { account_id: "<account_id>", authorization_id: "<authorization_id>" } },
  destroys: () => 1,
  evenIfInactive: true,
  run: async (context) =>
    present(await revokeGrant(context, context.input.authorization_id, KINDS)),
});

export const authorizationFunctions = [grant, list, revoke];
