import { type RawBuilder, sql } from "kysely";
import { isPostgres } from "../store/locks.ts";
import type { Db } from "../store/schema.ts";
import type { Authority } from "./caller.ts";
import type { Capability } from "./capabilities.ts";
import { fromGrantsOf } from "./grant-condition.ts";
import { LEVELS, type ResourceType } from "./resources.ts";

export type Condition = RawBuilder<boolean>;

export const EVERY_ROW: Condition = sql`true`;

type GrantedIds = (type: ResourceType) => RawBuilder<unknown>;

/** The rows of a resource's table on which the caller holds `capability`. */
export function visibleRows(
  db: Db,
  caller: Authority,
  type: ResourceType,
  capability: Capability,
): Condition {
  const grants = fromGrantsOf(caller.subjectId, capability);
  const ids: GrantedIds = (level) =>
    sql`(select grants.resource_id ${grants} and grants.resource_type = ${sql.lit(level)})`;
  const granted = caller.isSuperAdmin ? EVERY_ROW : rowsUnder(db, ids, type);
  if (caller.accountIds === null) return granted;
  if (type === "client" || caller.accountIds.length === 0) return sql`false`;
  const account = sql.ref(type === "account" ? "accounts.id" : `${LEVELS[type].table}.account_id`);
  return sql`(${granted} and ${account} in (${sql.join(caller.accountIds)}))`;
}

/** Starts from the granted ids, so a list costs what the caller can see, not what the server holds. */
function rowsUnder(db: Db, ids: GrantedIds, type: ResourceType): Condition {
  const accounts = () => sql`(
    select id from accounts where id in ${ids("account")} union all
    select id from accounts where client_id in ${ids("client")})`;

  switch (type) {
    case "client":
      return sql`clients.id in ${ids("client")}`;
    case "account":
      // Each planner uses both indexes for only one of these two spellings.
      return isPostgres(db)
        ? sql`accounts.id in ${accounts()}`
        : sql`(accounts.client_id in ${ids("client")} or accounts.id in ${ids("account")})`;
    case "workspace":
      return sql`(workspaces.id in ${ids("workspace")} or workspaces.account_id in ${accounts()})`;
    case "domain":
      return sql`(domains.id in ${ids("domain")} or domains.workspace_id in ${ids("workspace")}
        or domains.account_id in ${accounts()})`;
    case "mailbox":
      return sql`(mailboxes.id in ${ids("mailbox")} or mailboxes.domain_id in ${ids("domain")}
        or mailboxes.domain_id in (select id from domains where workspace_id in ${ids("workspace")})
        or mailboxes.account_id in ${accounts()})`;
  }
}
