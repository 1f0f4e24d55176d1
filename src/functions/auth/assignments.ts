import { z } from "zod";
import type { Offer } from "../../access/invitations.ts";
import { ROLE_KEYS } from "../../access/roles.ts";
import { Id, word } from "../../catalog/fields.ts";
import { isRecord } from "../../catalog/parse-input.ts";
import { invalidArgument } from "../../errors/api-error.ts";
import { type Home, KINDS, resourceIn, rightArguments, wantedBy } from "./rights.ts";

/** As among arguments, null means not given. So an invitation's assignments can be sent again. */
function withoutNulls(value: unknown): unknown {
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).filter(([, inner]) => inner !== null));
}

export const NamedAssignment = z.preprocess(
  withoutNulls,
  z.strictObject({
    assignment_kind: z.string().optional().describe("Ignored: the other keys say which it is"),
    role_key: word(ROLE_KEYS).optional().describe("A role to assign"),
    grant_kind: word(KINDS).optional().describe("A kind of authorization to grant"),
    group_id: Id.optional().describe("A group to join"),
    ...rightArguments,
  }),
);

export function offerOf(named: z.output<typeof NamedAssignment>, account: Home): Offer {
  const { role_key, group_id, grant_kind = named.capability_key && "capability" } = named;
  if ([role_key, group_id, grant_kind].filter(Boolean).length === 1) {
    if (role_key) return { kind: "role", key: role_key, ...resourceIn(named, account) };
    if (grant_kind) return wantedBy({ ...named, grant_kind }, account);
    if (group_id) return groupOffer(group_id, named.resource_id, account);
  }
  const message = "must each name one role_key, capability_key, grant_kind or group_id";
  throw invalidArgument("assignments", message);
}

function groupOffer(group_id: string, resourceId: string | undefined, account: Home): Offer {
  if (resourceId === undefined || resourceId === account.id) return { kind: "group", group_id };
  throw invalidArgument("assignments", "cannot narrow a group to one resource");
}
