import { sql } from "kysely";
import { z } from "zod";
import type { Capability } from "../../access/capabilities.ts";
import type { Condition } from "../../access/visibility.ts";
import { type Access, type Asking, somewhereIn } from "../../catalog/access-rules.ts";
import { Id } from "../../catalog/fields.ts";
import { count } from "../../catalog/paging.ts";
import type { Db, Row } from "../../catalog/rows.ts";
import { ApiError, invalidArgument, notFound } from "../../errors/api-error.ts";
import { DomainReference } from "./fields.ts";

// Forwarding and master passwords apply to a domain, a workspace or a whole account. Rights over
// one are rights on that scope.

type ScopedTable = "forwarding" | "master_passwords";

export type Scope = Pick<Row<ScopedTable>, "account_id" | "scope_type" | "scope_id">;

/** Each is tried for every message or login in its scope. */
const MOST_IN_A_SCOPE = 25;

export const scopeArguments = {
  domain: DomainReference.optional().describe("The domain that it applies to, by name or UUID"),
  workspace_id: Id.optional().describe(
    "The workspace that it applies to; without either, the account",
  ),
};

export const scopeFilters = {
  domain: DomainReference.optional().describe("Only those set on this domain"),
  workspace_id: Id.optional().describe("Only those set on this workspace"),
};

export const scopeFields = {
  scope_id: z.string().describe("The UUID of what it applies to"),
  scope_type: z.string().describe("domain, workspace or account"),
};

function inAccount<Target>(permission: Capability, check: Access<Target>["check"]): Access<Target> {
  return { ...somewhereIn(permission), check };
}

/** Needs `capability` on the scope that `scopeArguments` name. */
export function onScope(capability: Capability): Access<Scope> {
  return inAccount(capability, (asking) => requireScope(asking, capability));
}

async function requireScope({ input, guard }: Asking, capability: Capability): Promise<Scope> {
  const account_id = String(input.account_id);
  const scope_type = input.domain ? "domain" : input.workspace_id ? "workspace" : "account";
  const key = String(input.domain ?? input.workspace_id ?? account_id);
  const scope = await guard.require({ type: scope_type, key, accountId: account_id }, capability);
  if (input.workspace_id && "workspace_id" in scope && scope.workspace_id !== input.workspace_id) {
    throw invalidArgument("workspace_id", "is not the domain's workspace");
  }
  return { account_id, scope_type, scope_id: scope.id };
}

/** Needs `capability` on the scope of the row that `field` names, and hands over that row. */
export function onScoped<Table extends ScopedTable>(
  table: Table,
  field: string,
  capability: Capability,
): Access<Row<Table>> {
  return inAccount(capability, async ({ input, db, guard }) => {
    const row = await db
      .selectFrom<ScopedTable>(table)
      .selectAll()
      .where("id", "=", String(input[field]))
      .where("account_id", "=", String(input.account_id))
      .executeTakeFirst();
    const scope = row && { type: row.scope_type, key: row.scope_id };
    if (!scope || !(await guard.find(scope))) throw notFound(field.replace("_id", ""));
    await guard.require(scope, capability);
    return row as Row<Table>;
  });
}

/** For a list: hands over the condition for rows in the scopes that the caller may see and asked for. */
export function withinScopes(capability: Capability): Access<Condition> {
  return inAccount(capability, async (asking) => {
    const { input, guard } = asking;
    const accountId = String(input.account_id);
    if (input.domain || input.workspace_id) return isIn(await requireScope(asking, capability));
    if (await guard.requireWithin(accountId, capability)) return sql`account_id = ${accountId}`;

    const workspaces = guard.visible("workspace", capability);
    const domains = guard.visible("domain", capability);
    return sql`account_id = ${accountId} and (
      (scope_type = 'workspace' and scope_id in (select id from workspaces where ${workspaces}))
      or (scope_type = 'domain' and scope_id in (select id from domains where ${domains})))`;
  });
}

export function isIn({ scope_id, scope_type }: Scope): Condition {
  return sql`scope_id = ${scope_id} and scope_type = ${scope_type}`;
}

export async function requireRoomIn(db: Db, table: ScopedTable, scope: Scope): Promise<void> {
  if ((await count(db.selectFrom(table).where(isIn(scope)))) < MOST_IN_A_SCOPE) return;
  const message = `The ${scope.scope_type} already has ${MOST_IN_A_SCOPE}, which is the most.`;
  throw new ApiError("conflict", message);
}
