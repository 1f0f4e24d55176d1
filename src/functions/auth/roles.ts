import { z } from "zod";
import type { Grant } from "../../access/grants.ts";
import { RESOURCE_TYPES } from "../../access/resources.ts";
import { capabilitiesOf, ROLE_KEYS, ROLES } from "../../access/roles.ts";
import { signedIn } from "../../catalog/access-rules.ts";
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
import { subjectArguments } from "./subjects.ts";

const Role = z
  .strictObject({
    role_key: z.string().describe("The role's name"),
    expanded_capability_keys: z.array(z.string()).describe("What the role allows"),
  })
  .meta({ title: "Role" });

const RoleAssignment = Role.extend({
  id: z.string().describe("The role assignment's UUID"),
  subject_id: z.string().describe("Who holds the role"),
  subject_type: z.string().describe("user, group or service_account"),
  resource_id: z.string().describe("What it is held on, with everything below"),
  resource_type: z.string().describe("The type of that resource"),
  created_at: Time.describe("When it was assigned"),
  revoked_at: Time.nullable().describe("When it was revoked"),
}).meta({ title: "RoleAssignment" });

function present(grant: Grant): z.input<typeof RoleAssignment> {
  return {
    id: grant.id,
    role_key: grant.key,
    expanded_capability_keys: [...capabilitiesOf(grant.key)],
    subject_id: grant.subject_id,
    subject_type: grant.subject_type,
    resource_id: String(grant.resource_id),
    resource_type: String(grant.resource_type),
    created_at: grant.created_at,
    revoked_at: grant.revoked_at,
  };
}

const listRoles = query({
  name: "auth.roles.list",
  summary: "List the roles, and the capabilities that each one gives.",
  route: "GET /v1/public/auth/roles",
  access: signedIn,
  input: z.strictObject({}),
  output: z.array(Role),
  example: { arguments: {} },
  run: () => ROLE_KEYS.map((key) => ({ role_key: key, expanded_capability_keys: [...ROLES[key]] })),
});

const create = command({
  name: "auth.role_assignments.create",
  summary: "Give a user, group or service account a role on a resource.",
  notes:
    "It takes holding each of the role's capabilities there yourself. Assigning again returns " +
    "the existing assignment.",
  route: "POST /v1/public/accounts/{account_id}/auth/role-assignments",
  access: managesAccess,
  input: z.strictObject({
    account_id: AccountId,
    resource_id: Id.describe("What the role is held on, with everything below"),
    resource_type: word(RESOURCE_TYPES).describe("The type of that resource"),
    role_key: word(ROLE_KEYS).describe("The role"),
    ...subjectArguments,
  }),
  output: RoleAssignment,
  example: {
    arguments: {
      account_id: "<account_id>",
      resource_id: "<account_id>",
      resource_type: "account",
      role_key: "viewer",
      subject_id: "<service_account_id>",
      subject_type: "service_account",
    },
    gives: { role_assignment_id: "id" },
  },
  async run(context) {
    const { role_key: key, resource_type, resource_id } = context.input;
    const wanted = { kind: "role", key, resource_type, resource_id } as const;
    return present(await addGrant(context, context.input, wanted));
  },
});

const list = query({
  name: "auth.role_assignments.list",
  summary: "List the roles assigned through an account.",
  route: "GET /v1/public/accounts/{account_id}/auth/role-assignments",
  access: managesAccess,
  input: z.strictObject({
    account_id: AccountId,
    ...grantFilters,
    role_key: z.string().toLowerCase().optional().describe("Only assignments of this role"),
    include_revoked: includeRevoked,
  }),
  output: z.array(RoleAssignment),
  example: { arguments: { account_id: "<account_id>" }, after: ["auth.role_assignments.create"] },
  run: async ({ db, input }) =>
    (await listGrants(db, input, ["role"], input.role_key)).map(present),
});

const revoke = command({
  name: "auth.role_assignments.revoke",
  summary: "Take a role back, from the holder's next call on.",
  route: "DELETE /v1/public/accounts/{account_id}/auth/role-assignments/{role_assignment_id}",
  access: managesAccess,
  input: z.strictObject({
    account_id: AccountId,
    role_assignment_id: Id.describe("The role assignment's UUID"),
  }),
  output: RoleAssignment,
  example: {
    arguments: { account_id: "<account_id>", role_assignment_id: "<role_assignment_id>" },
  },
  destroys: () => 1,
  evenIfInactive: true,
  run: async (context) =>
    present(await revokeGrant(context, context.input.role_assignment_id, ["role"])),
});

export const roleFunctions = [listRoles, create, list, revoke];
