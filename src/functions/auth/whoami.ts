import { z } from "zod";
import { type Caller, isOperator, reaches } from "../../access/caller.ts";
import { grantsOf } from "../../access/holdings.ts";
import { capabilitiesOf } from "../../access/roles.ts";
import { signedIn } from "../../catalog/access-rules.ts";
import { query } from "../../catalog/declare.ts";
import { Time } from "../../catalog/fields.ts";
import type { Db, Row } from "../../catalog/rows.ts";

const HeldGrant = z.strictObject({
  id: z.string(),
  account_id: z.string().nullable(),
  grant_kind: z.string(),
  capability_key: z.string().nullable(),
  role_key: z.string().nullable(),
  expanded_capability_keys: z.array(z.string()),
  resource_type: z.string().nullable(),
  resource_id: z.string().nullable(),
  group_id: z.string().nullable(),
});

const Identity = z
  .strictObject({
    subject_type: z.string().describe("user or service_account"),
    subject_id: z.string().describe("The subject's UUID"),
    name: z.string().describe("The service account's name, or the user's address"),
    is_operator: z.boolean().describe("Whether it can act on the whole server"),
    read_only: z.boolean().describe("Whether this token is refused every write"),
    account_ids: z.array(z.string()).nullable().describe("The accounts this token is bound to"),
    expires_at: Time.nullable().describe("When this token stops working"),
    grants: z.array(HeldGrant).describe("What it holds, itself or through a group"),
  })
  .meta({ title: "Identity" });

export const whoami = query({
  name: "auth.whoami",
  summary: "Show who this token is, and the grants that it holds with their account ids.",
  route: "GET /v1/public/auth/whoami",
  access: signedIn,
  input: z.strictObject({}),
  output: Identity,
  example: { arguments: {} },
  async run({ db, caller }) {
    const grants = await grantsOf(db, caller.subjectId);
    return {
      subject_type: caller.subjectType,
      subject_id: caller.subjectId,
      name: await nameOf(db, caller),
      is_operator: isOperator(caller),
      read_only: caller.readOnly,
      account_ids: caller.accountIds && [...caller.accountIds],
      expires_at: caller.expiresAt,
      grants: grants.filter((grant) => reaches(caller, grant.account_id)).map(present),
    };
  },
});

function present(grant: Row<"grants">): z.input<typeof HeldGrant> {
  return {
    id: grant.id,
    account_id: grant.account_id,
    grant_kind: grant.kind,
    capability_key: grant.kind === "capability" ? grant.key : null,
    role_key: grant.kind === "role" ? grant.key : null,
    expanded_capability_keys: [...capabilitiesOf(grant.key)],
    resource_type: grant.resource_type,
    resource_id: grant.resource_id,
    group_id: grant.subject_type === "group" ? grant.subject_id : null,
  };
}

async function nameOf(db: Db, { subjectType, subjectId }: Caller): Promise<string> {
  const query =
    subjectType === "user"
      ? db.selectFrom("users").select("email as name").where("id", "=", subjectId)
      : db.selectFrom("service_accounts").select("name").where("id", "=", subjectId);
  return (await query.executeTakeFirstOrThrow()).name;
}
