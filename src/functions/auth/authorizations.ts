import { z } from "zod";
import { CAPABILITY_KEYS } from "../../access/capabilities.ts";
import { RESOURCE_TYPES } from "../../access/resources.ts";
import { on } from "../../catalog/access-rules.ts";
import { command, query } from "../../catalog/declare.ts";
import { AccountId, Id, Time, word } from "../../catalog/fields.ts";
import { invalidArgument } from "../../errors/api-error.ts";
import {
  addGrant,
  type Grant,
  grantFilters,
  includeRevoked,
  listGrants,
  revokeGrant,
  type Wanted,
} from "./grants.ts";
import { subjectArguments } from "./subjects.ts";

const KINDS = ["capability", "account_owner", "super_admin"] as const;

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

const access = on("account", "account_id", "auth.manage");

const GrantInput = z.strictObject({
  account_id: AccountId,
  grant_kind: word(KINDS).describe("What is granted"),
  ...subjectArguments,
  capability_key: word(CAPABILITY_KEYS).optional().describe("For a capability grant, which"),
  resource_id: Id.optional().describe("What it is held on; the account by default"),
  resource_type: word(RESOURCE_TYPES).optional().describe("The type of that resource"),
});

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

function wantedBy(input: z.output<typeof GrantInput>, clientId: string): Wanted {
  const { grant_kind: kind, capability_key: capability, resource_type = "account" } = input;
  if (kind === "capability" && !capability) {
    throw invalidArgument("capability_key", "is required for a capability grant");
  }
  if (kind !== "capability" && capability) {
    throw invalidArgument("capability_key", `does not go with ${kind}, which allows much more`);
  }
  if (kind === "super_admin") {
    if (input.resource_id || input.resource_type) {
      throw invalidArgument(
        "resource_id",
        "does not go with super_admin, which reaches everything",
      );
    }
    return { kind, key: kind, resource_type: null, resource_id: null };
  }

  const obvious: Partial<Record<string, string>> = { account: input.account_id, client: clientId };
  const resource_id = input.resource_id ?? obvious[resource_type];
  if (!resource_id) throw invalidArgument("resource_id", `is required for a ${resource_type}`);
  return { kind, key: capability ?? kind, resource_type, resource_id };
}

const grant = command({
  name: "auth.authorizations.grant",
  summary: "Give a user, group or service account a capability, or ownership, on a resource.",
  notes:
    "A grant reaches everything below its resource, so one on a client covers all its accounts. " +
    "You can grant only what you hold. Granting again returns the existing grant.",
  route: "POST /v1/public/accounts/{account_id}/auth/authorizations",
  access,
  input: GrantInput,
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
    return present(await addGrant(context, input, wantedBy(input, account.client_id)));
  },
});

const list = query({
  name: "auth.authorizations.list",
  summary: "List the authorizations granted through an account.",
  route: "GET /v1/public/accounts/{account_id}/auth/authorizations",
  access,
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
  access,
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
