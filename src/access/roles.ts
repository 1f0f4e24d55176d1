import { CAPABILITY_KEYS, type Capability } from "./capabilities.ts";

const viewer = [
  "account.view",
  "workspace.view",
  "domain.view",
  "mailbox.view",
  "forwarding.view",
  "tag.view",
  "routing.view",
  "send_limit.view",
] as const;

const editor = [
  ...viewer,
  "domain.manage",
  "mailbox.manage",
  "alias.manage",
  "forwarding.manage",
  "tag.manage",
] as const;

const domainManager = [...editor, "mailbox.create", "mailbox.delete"] as const;

export const ROLES = {
  viewer,
  editor,
  domain_manager: domainManager,
  manager: [...domainManager, "workspace.manage", "domain.create", "domain.delete"],
  dns_manager: [...viewer, "dkim.manage"],
  credential_manager: [...viewer, "credential.view", "credential.manage", "mailbox.reset_password"],
} as const satisfies Record<string, readonly Capability[]>;

export type Role = keyof typeof ROLES;

export const ROLE_KEYS = Object.keys(ROLES) as [Role, ...Role[]];

/** What a grant with this key allows. */
export function capabilitiesOf(key: string): readonly Capability[] {
  if (key === "super_admin" || key === "account_owner") return CAPABILITY_KEYS;
  const role = ROLE_KEYS.find((name) => name === key);
  return role ? ROLES[role] : CAPABILITY_KEYS.filter((capability) => capability === key);
}

/** The keys of every grant on a resource that allows `capability`. */
export function keysAllowing(capability: Capability): string[] {
  const roles = ROLE_KEYS.filter((role) => capabilitiesOf(role).includes(capability));
  return ["account_owner", capability, ...roles];
}

/** Whether holding the keys `held` amounts to at least a grant of `key`. */
export function amountsTo(held: readonly string[], key: string): boolean {
  if (held.includes("super_admin")) return true;
  if (key === "super_admin") return false;
  // An owner also gets capabilities that later releases add, so no set of them equals it.
  if (key === "account_owner") return held.includes(key);
  const allowed = new Set(held.flatMap(capabilitiesOf));
  return capabilitiesOf(key).every((capability) => allowed.has(capability));
}
