import { type RawBuilder, sql } from "kysely";
import type { Db } from "../store/schema.ts";
import type { Caller } from "./caller.ts";
import type { Capability } from "./capabilities.ts";
import { fromGrantsOf } from "./grant-condition.ts";
import { LEVELS, type ResourceType } from "./resources.ts";

export type Condition = RawBuilder<boolean>;

export const EVERY_ROW: Condition = sql`true`;

/** Up to this many accounts are gathered and sorted; more are picked out of an ordered scan. */
const FEW_ACCOUNTS = 2000;

/** The rows of a resource's table on which the caller holds `capability`. */
export async function visibleRows(
  db: Db,
  caller: Caller,
  type: ResourceType,
  capability: Capability,
): Promise<Condition> {
  const ids = sql`(select grants.resource_id ${fromGrantsOf(caller.subjectId, capability)})`;
  const granted = caller.isSuperAdmin ? EVERY_ROW : await rowsUnder(db, ids, type);
  if (caller.accountIds === null) return granted;
  if (type === "client" || caller.accountIds.length === 0) return sql`false`;
  const account = sql.ref(type === "account" ? "accounts.id" : `${LEVELS[type].table}.account_id`);
  return sql`(${granted} and ${account} in (${sql.join(caller.accountIds)}))`;
}

/** Starts from the granted ids, so a list costs what the caller can see, not what the server holds. */
async function rowsUnder(db: Db, ids: RawBuilder<unknown>, type: ResourceType): Promise<Condition> {
  const accounts = sql`(
    select id from accounts where id in ${ids} union all
    select id from accounts where client_id in ${ids})`;

  switch (type) {
    case "client":
      return sql`clients.id in ${ids}`;
    case "account":
      if (await coversFewAccounts(db, ids)) return sql`accounts.id in ${accounts}`;
      // The `case` hides these columns' indexes, or every page would gather and sort them all.
      return sql`case when accounts.client_id in ${ids} or accounts.id in ${ids} then true end`;
    case "workspace":
      return sql`(workspaces.id in ${ids} or workspaces.account_id in ${accounts})`;
    case "domain":
      return sql`(domains.id in ${ids} or domains.workspace_id in ${ids}
        or domains.account_id in ${accounts})`;
    case "mailbox":
      return sql`(mailboxes.id in ${ids} or mailboxes.domain_id in ${ids}
        or mailboxes.domain_id in (select id from domains where workspace_id in ${ids})
        or mailboxes.account_id in ${accounts})`;
  }
}

async function coversFewAccounts(db: Db, ids: RawBuilder<unknown>): Promise<boolean> {
  const beyond = sql`
    select 1 from accounts where client_id in ${ids} limit 1 offset ${sql.lit(FEW_ACCOUNTS)}`;
  return (await beyond.execute(db)).rows.length === 0;
}
