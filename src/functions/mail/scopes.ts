import type { Countable } from "../../catalog/paging.ts";
import { type Db, now } from "../../catalog/rows.ts";

/** What is attached to a workspace or domain and stops its deletion, by noun. */
export function attachedTo(
  _db: Db,
  _type: "workspace" | "domain",
  _id: string,
): Record<string, Countable> {
  return {};
}

/** Ends what names a resource that is being deleted: its grants. */
export async function forgetResource(
  db: Db,
  type: "workspace" | "domain" | "mailbox",
  id: string,
): Promise<void> {
  await db
    .updateTable("grants")
    .set({ revoked_at: now() })
    .where("resource_id", "=", id)
    .where("resource_type", "=", type)
    .where("revoked_at", "is", null)
    .execute();
}
