import { sql } from "kysely";
import { ApiError } from "../errors/api-error.ts";
import { lock } from "../store/locks.ts";
import type { Db } from "../store/schema.ts";
import { now } from "../store/stamps.ts";
import { type Asker, clientIdOf } from "./grants.ts";
import type { Right } from "./holdings.ts";

interface Owned {
  readonly clientId: string;
  /** Null when what is owned is the client itself. */
  readonly accountId: string | null;
}

/**
 * Refuses a change, already written in this transaction, that took the rights `lost` from someone
 * and so left an account or client with no owner who can still sign in.
 */
export async function requireOwnersLeft(db: Db, lost: readonly Right[]): Promise<void> {
  for (const right of lost) {
    const owned = await ownedThrough(db, right);
    if (!owned) continue;
    // Two owners who leave at once must not each count on the other.
    await lock(db, `owners of ${owned.clientId}`);
    if (await hasOwner(db, owned)) continue;
    const what = `${right.resource_type} ${right.resource_id}`;
    throw new ApiError("conflict", `This would leave ${what} without an owner.`, {
      hint: "Grant account_owner to someone else first. A token that leaked can be rotated.",
    });
  }
}

/** The operator can always appoint a new owner, and must be able to cut off the last one. */
export async function requireNoLockOut(asker: Asker, lost: readonly Right[]): Promise<void> {
  if (!asker.caller.isSuperAdmin) await requireOwnersLeft(asker.db, lost);
}

async function ownedThrough(db: Db, right: Right): Promise<Owned | undefined> {
  const { key, resource_type: type, resource_id: id } = right;
  if (key !== "account_owner" || id === null) return undefined;
  if (type === "client") return { clientId: id, accountId: null };
  return type === "account" ? { clientId: await clientIdOf(db, id), accountId: id } : undefined;
}

async function hasOwner(db: Db, { clientId, accountId }: Owned): Promise<boolean> {
  const holder = sql`coalesce(group_members.subject_id, grants.subject_id)`;
  const { rows } = await sql`
    select 1 from grants left join group_members on group_members.group_id = grants.subject_id
    where grants.key = 'account_owner' and grants.revoked_at is null
      and ((resource_type = 'client' and resource_id = ${clientId})
        or (resource_type = 'account' and resource_id = ${accountId}))
      and (exists (select 1 from users where users.id = ${holder})
        or exists (select 1 from service_accounts where service_accounts.id = ${holder}
          and (expires_at is null or expires_at > ${now()})))
    limit 1`.execute(db);
  return rows.length > 0;
}
