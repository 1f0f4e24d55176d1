import { sql } from "kysely";
import { ApiError, notFound } from "../errors/api-error.ts";
import type { Db } from "../store/schema.ts";
import { type Authority, reaches } from "./caller.ts";
import type { Capability } from "./capabilities.ts";
import { fromGrantsOf } from "./grant-condition.ts";
import { accountIdOf, type Located, locate, type Reference } from "./locate.ts";
import { LEVELS, type Resources, type ResourceType } from "./resources.ts";
import { capabilitiesOf } from "./roles.ts";
import { type Condition, EVERY_ROW, visibleRows } from "./visibility.ts";

/** What a call is about, as far as its caller may know. */
export interface Touched {
  readonly type: ResourceType;
  readonly id: string;
  readonly accountId: string | null;
}

/** Answers "may this caller do that?" for one call. */
export class Guard {
  readonly #db: Db;
  readonly #caller: Authority;
  readonly #needsActiveAccount: boolean;
  /** The first resource checked that the caller holds any grant on, for the audit trail. */
  touched: Touched | undefined;

  constructor(db: Db, caller: Authority, needsActiveAccount: boolean) {
    this.#db = db;
    this.#caller = caller;
    this.#needsActiveAccount = needsActiveAccount;
  }

  /**
   * The resource, if the caller holds `capability` on it. Otherwise `permission_denied` where it
   * holds some other grant on it, and `not_found` where it holds none.
   */
  async require<Type extends ResourceType>(
    reference: Reference<Type>,
    capability: Capability,
  ): Promise<Resources[Type]> {
    const allowed = await this.find(reference, capability);
    const known = allowed ?? (await this.find(reference));
    if (!known) throw notFound(reference.type);
    this.touched ??= { type: reference.type, id: known.id, accountId: accountIdOf(known) };
    if (!allowed) throw permissionDenied(capability, reference.type);
    await this.#requireActive(allowed, capability);
    return allowed;
  }

  /** The resource, if the caller holds `capability` on it, or without one any grant at all. */
  async find<Type extends ResourceType>(
    reference: Reference<Type>,
    capability?: Capability,
  ): Promise<Located<Type> | undefined> {
    const caller = this.#caller;
    const resource = await locate(this.#db, reference, caller.subjectId, capability);
    if (!resource || !reaches(caller, accountIdOf(resource))) return undefined;
    return caller.isSuperAdmin || resource.granted ? resource : undefined;
  }

  /** The rows of a resource's table, across accounts, on which the caller holds `capability`. */
  visible(type: ResourceType, capability: Capability): Condition {
    return visibleRows(this.#db, this.#caller, type, capability);
  }

  /**
   * The same within one account. A caller whose grants are only on parts of the account gets those
   * parts, one with no grant in it `not_found`, and one with only other grants `permission_denied`.
   */
  async visibleIn(
    accountId: string,
    type: Exclude<ResourceType, "client" | "account">,
    capability: Capability,
  ): Promise<Condition> {
    const whole = await this.requireWithin(accountId, capability);
    const rows = whole ? EVERY_ROW : this.visible(type, capability);
    return sql`(${sql.ref(`${LEVELS[type].table}.account_id`)} = ${accountId} and ${rows})`;
  }

  /** Passes if the caller holds `capability` anywhere in the account. True if on all of it. */
  async requireWithin(accountId: string, capability: Capability): Promise<boolean> {
    const reference = { type: "account", key: accountId } as const;
    const account = await locate(this.#db, reference, this.#caller.subjectId, capability);
    if (!account || !reaches(this.#caller, account.id)) throw notFound("account");

    const whole = this.#caller.isSuperAdmin || account.granted !== null;
    const keys = whole ? [capability] : await this.#keysWithin(account);
    if (keys.length === 0) throw notFound("account");
    this.touched ??= { type: "account", id: accountId, accountId };
    if (!keys.flatMap(capabilitiesOf).includes(capability)) {
      throw permissionDenied(capability, "account");
    }
    await this.#requireActive(account, capability);
    return whole;
  }

  /** Whether the caller holds any grant on the account or in it. */
  async isMemberOf(accountId: string): Promise<boolean> {
    const reference = { type: "account", key: accountId } as const;
    const account = await locate(this.#db, reference, this.#caller.subjectId);
    if (!account || !reaches(this.#caller, account.id)) return false;
    return this.#caller.isSuperAdmin || (await this.#keysWithin(account)).length > 0;
  }

  async #keysWithin(account: Resources["account"]): Promise<string[]> {
    const { rows } = await sql<{ key: string }>`
      select distinct grants.key ${fromGrantsOf(this.#caller.subjectId)}
      and (grants.account_id = ${account.id}
        or (grants.resource_type = 'client' and grants.resource_id = ${account.client_id}))
    `.execute(this.#db);
    return rows.map((row) => row.key);
  }

  /** An account that is not active is read-only to all but the operator and its client's people. */
  async #requireActive(resource: Resources[ResourceType], capability: Capability): Promise<void> {
    if (!this.#needsActiveAccount || this.#caller.isSuperAdmin) return;
    if (!("account_status" in resource) || resource.account_status === "active") return;
    const reference = { type: "client", key: resource.client_id } as const;
    const client = await locate(this.#db, reference, this.#caller.subjectId, capability);
    if (client?.granted) return;
    const message = `The account is ${resource.account_status}, so it is read-only to its members.`;
    throw new ApiError("permission_denied", message);
  }
}

export function permissionDenied(capability: Capability, type: ResourceType): ApiError {
  return new ApiError("permission_denied", `This needs ${capability} on the ${type}.`, {
    hint: "auth.whoami() lists the grants that this token holds.",
  });
}
