import { type Caller, isOperator } from "../access/caller.ts";
import type { Capability } from "../access/capabilities.ts";
import { type Guard, permissionDenied } from "../access/guard.ts";
import { capabilitiesHeld } from "../access/holdings.ts";
import type { Resources, ResourceType } from "../access/resources.ts";
import type { Condition } from "../access/visibility.ts";
import { ApiError } from "../errors/api-error.ts";
import type { Db } from "../store/schema.ts";

export interface Asking {
  /** Already parsed, so ids and names are in their normal form. */
  readonly input: Readonly<Record<string, unknown>>;
  readonly db: Db;
  readonly caller: Caller;
  readonly guard: Guard;
}

/** Who may call a function: the facts that explanations show, and the check that enforces them. */
export interface Access<Target> {
  /** `super_admin` for the operator alone; null for anyone who is signed in. */
  readonly permission: Capability | "super_admin" | null;
  readonly resourceType: ResourceType | null;
  readonly resourceIdField: string | null;
  /** Set when it is not for every kind of token, but only for those that log in. */
  takesLogin?(caller: Caller): boolean;
  check(asking: Asking): Target | Promise<Target>;
}

export function accountIdIn(input: Asking["input"]): string | undefined {
  return typeof input.account_id === "string" ? input.account_id : undefined;
}

/** Needs `capability` on the resource that the argument `field` names, and hands over its row. */
export function on<Type extends ResourceType>(
  type: Type,
  field: string,
  capability: Capability,
): Access<Resources[Type]> {
  return {
    permission: capability,
    resourceType: type,
    resourceIdField: field,
    check({ input, guard }) {
      const accountId = type === "account" ? undefined : accountIdIn(input);
      return guard.require({ type, key: String(input[field]), accountId }, capability);
    },
  };
}

/** For a list across accounts: hands over the condition that the caller's rows meet. */
export function across(type: ResourceType, capability: Capability): Access<Condition> {
  return {
    permission: capability,
    resourceType: type,
    resourceIdField: `${type}_id`,
    check: ({ guard }) => guard.visible(type, capability),
  };
}

/** For a list inside `account_id`: hands over the condition that the caller's rows there meet. */
export function within(
  type: Exclude<ResourceType, "client" | "account">,
  capability: Capability,
): Access<Condition> {
  return {
    permission: capability,
    resourceType: "account",
    resourceIdField: "account_id",
    check: ({ input, guard }) => guard.visibleIn(String(input.account_id), type, capability),
  };
}

/** Needs `capability` on some part of `account_id`, and hands over whether it is on all of it. */
export function somewhereIn(capability: Capability): Access<boolean> {
  return {
    permission: capability,
    resourceType: "account",
    resourceIdField: "account_id",
    check: ({ input, guard }) => guard.requireWithin(String(input.account_id), capability),
  };
}

/** For a write whose handler checks each row: needs `capability` on at least one resource. */
export function anywhere(type: ResourceType, capability: Capability): Access<Condition> {
  return {
    ...across(type, capability),
    async check({ db, caller, guard }) {
      const held = await capabilitiesHeld(db, caller);
      if (!held.has(capability)) throw permissionDenied(capability, type);
      return guard.visible(type, capability);
    },
  };
}

export const operatorOnly: Access<undefined> = {
  permission: "super_admin",
  resourceType: null,
  resourceIdField: null,
  check({ caller }) {
    if (isOperator(caller)) return undefined;
    throw new ApiError("permission_denied", "Only the operator can do this.");
  },
};

export const signedIn: Access<undefined> = {
  permission: null,
  resourceType: null,
  resourceIdField: null,
  check: () => undefined,
};

/** For what a login does to itself. Any other token is refused with `refusal`. */
export function loggedIn(
  takesLogin: (caller: Caller) => boolean,
  refusal: string,
): Access<undefined> {
  return {
    ...signedIn,
    takesLogin,
    check({ caller }) {
      if (takesLogin(caller)) return undefined;
      throw new ApiError("permission_denied", refusal);
    },
  };
}
