import type { z } from "zod";
import { CAPABILITY_KEYS } from "../../access/capabilities.ts";
import type { Wanted } from "../../access/grants.ts";
import type { Right } from "../../access/holdings.ts";
import { RESOURCE_TYPES } from "../../access/resources.ts";
import { Id, word } from "../../catalog/fields.ts";
import { invalidArgument } from "../../errors/api-error.ts";

// How arguments name a right, in an authorization and in an invitation.

export const KINDS = ["capability", "account_owner", "super_admin"] as const;

export const rightArguments = {
  capability_key: word(CAPABILITY_KEYS).optional().describe("For a capability grant, which"),
  resource_id: Id.optional().describe("What it is held on; the account by default"),
  resource_type: word(RESOURCE_TYPES).optional().describe("The type of that resource"),
};

type Named = z.output<z.ZodObject<typeof rightArguments>>;

export interface Home {
  readonly id: string;
  readonly client_id: string;
}

export function wantedBy(
  named: Named & { grant_kind: (typeof KINDS)[number] },
  account: Home,
): Wanted {
  const { grant_kind: kind, capability_key: capability } = named;
  if (kind === "capability" && !capability) {
    throw invalidArgument("capability_key", "is required for a capability grant");
  }
  if (kind !== "capability" && capability) {
    throw invalidArgument("capability_key", `does not go with ${kind}, which allows much more`);
  }
  if (kind !== "super_admin")
    return { kind, key: capability ?? kind, ...resourceIn(named, account) };

  if (named.resource_id || named.resource_type) {
    throw invalidArgument("resource_id", "does not go with super_admin, which reaches everything");
  }
  return { kind, key: kind, resource_type: null, resource_id: null };
}

export function resourceIn(named: Named, account: Home): Omit<Right, "key"> {
  const { resource_type = "account" } = named;
  const obvious: Partial<Record<string, string>> = {
    account: account.id,
    client: account.client_id,
  };
  const resource_id = named.resource_id ?? obvious[resource_type];
  if (!resource_id) throw invalidArgument("resource_id", `is required for a ${resource_type}`);
  return { resource_type, resource_id };
}
