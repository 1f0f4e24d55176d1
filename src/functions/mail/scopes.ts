import type { Countable } from "../../catalog/paging.ts";
import { type Db, now } from "../../catalog/rows.ts";

/** What a workspace or domain applies to each mailbox in it, and what it takes to add one. */
export const SCOPED_RULES = [
  { noun: "forwarding rule", table: "forwarding", capability: "forwarding.manage" },
  { noun: "master password", table: "master_passwords", capability: "credential.manage" },
] as const;

type RuleTable = (typeof SCOPED_RULES)[number]["table"];

export function rulesOn(
  db: Db,
  table: RuleTable,
  type: "workspace" | "domain",
  id: string,
): Countable {
  return db.selectFrom(table).where("scope_id", "=", id).where("scope_type", "=", type);
}

/** What is attached to a workspace or domain and stops its deletion, by noun. */
export function attachedTo(
  db: Db,
  type: "workspace" | "domain",
  id: string,
): Record<string, Countable> {
  const rules = SCOPED_RULES.map(({ noun, table }) => [noun, rulesOn(db, table, type, id)]);
  return {
    ...(type === "domain" && {
      mailbox: db.selectFrom("mailboxes").where("domain_id", "=", id),
      alias: db.selectFrom("addresses").where("domain_id", "=", id).where("is_alias", "=", 1),
    }),
    ...Object.fromEntries(rules),
  };
}

/** Ends what names a resource that is being deleted: its grants and its send limits. */
export async function forgetResource(
  db: Db,
  type: "client" | "workspace" | "domain" | "mailbox",
  id: string,
): Promise<void> {
  await db
    .updateTable("grants")
    .set({ revoked_at: now() })
    .where("resource_id", "=", id)
    .where("resource_type", "=", type)
    .where("revoked_at", "is", null)
    .execute();
  // A mailbox keeps its limits, or deleting and restoring it would lift them.
  if (type === "mailbox") return;
  await db
    .deleteFrom("send_limits")
    .where("resource_id", "=", id)
    .where("resource_type", "=", type)
    .execute();
}
