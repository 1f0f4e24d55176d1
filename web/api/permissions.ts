import { createContext, use } from "react";
import { useRoute } from "wouter";
import { ACCESS, type Account, CHOICES, type Client, type Identity } from "./catalog.generated.ts";
import { useRead } from "./queries.ts";

export type FunctionName = keyof typeof ACCESS;
type Grant = Identity["grants"][number];

/** From the client down to the mailbox. */
const LEVELS: readonly (string | null)[] = CHOICES["auth.role_assignments.create:resource_type"];

export const IdentityContext = createContext<Identity | null>(null);

export function useIdentity(): Identity {
  const identity = use(IdentityContext);
  if (!identity) throw new Error("Only a signed-in view has an identity.");
  return identity;
}

/** The account in the URL; empty outside an account's pages. */
export function useAccountId(): string {
  const [, parameters] = useRoute("/accounts/:id/*?");
  const id = parameters?.id.toLowerCase() ?? "";
  return id === "import" ? "" : id;
}

/** It has no data for someone who may use parts of the account, and not read the account itself. */
export function useAccount() {
  const account_id = useAccountId();
  const identity = useIdentity();
  const isMember = identity.grants.some((grant) => grant.account_id === account_id);
  const mayRead = isOffered(
    identity,
    "accounts.get",
    undefined,
    (grant) => grant.resource_type === "client" || grant.resource_id === account_id,
  );
  return useRead("accounts.get", account_id !== "" && (mayRead || !isMember) && { account_id });
}

/**
 * Whether to offer a function in the URL's account. `inside` has the ids of a resource and of those
 * between it and the account. Without it, the question is whether any part of the account will do.
 */
export function useMay(): (name: FunctionName, inside?: readonly string[]) => boolean {
  const identity = useIdentity();
  const accountId = useAccountId();
  const { data: account } = useAccount();
  return (name, inside) =>
    isOffered(identity, name, account, (grant) => {
      if (grant.resource_id === accountId || covers(grant, account)) return true;
      if (inside) return inside.some((id) => id === grant.resource_id);
      return grant.account_id === accountId;
    });
}

/** The same for a view that spans accounts: whether to offer it on one, or else on any. */
export function useMayAnywhere(): (name: FunctionName, on?: Account | Client) => boolean {
  const identity = useIdentity();
  return (name, on) => {
    const account = on && "client" in on ? on : undefined;
    const reaches = (grant: Grant) => !on || grant.resource_id === on.id || covers(grant, account);
    return isOffered(identity, name, account, reaches);
  };
}

function covers({ resource_id }: Grant, account: Account | undefined): boolean {
  return resource_id === account?.client.id;
}

/** Goes by the function's declaration and the caller's grants. The server decides again on each call. */
function isOffered(
  identity: Identity,
  name: FunctionName,
  account: Account | undefined,
  reaches: (grant: Grant) => boolean,
): boolean {
  const { permission, on, writes, evenIfInactive } = ACCESS[name];
  if (writes && identity.read_only) return false;
  if (permission === null || identity.is_operator) return true;

  // What is declared on an account, such as a list, also serves a grant on a part of it.
  const declared = on === "account" || on === null ? "mailbox" : on;
  const isFrozen = writes && !evenIfInactive && account && account.status !== "active";
  const narrowest = LEVELS.indexOf(isFrozen ? "client" : declared);
  return identity.grants.some(
    (grant) =>
      grant.expanded_capability_keys.includes(permission) &&
      LEVELS.indexOf(grant.resource_type) <= narrowest &&
      reaches(grant),
  );
}
