import type { Db } from "../store/schema.ts";
import { now } from "../store/stamps.ts";
import type { Store } from "../store/store.ts";

/**
 * Erases a deleted mailbox whose restore period has ended. One that was restored is left alone,
 * and if it was deleted again, that deletion has a job of its own.
 */
export async function purgeMailbox(
  store: Store,
  id: string,
  removeMail: (id: string) => Promise<void>,
): Promise<void> {
  // The rows go first: once they are gone, nothing can restore a mailbox that has lost its mail.
  if (await store.write((db) => forget(db, id))) await removeMail(id);
}

async function forget(db: Db, id: string): Promise<boolean> {
  await db
    .deleteFrom("deleted_mailboxes")
    .where("id", "=", id)
    .where("expires_at", "<=", now())
    .execute();

  // One statement, so that a mailbox moving between the two tables is seen in one of them.
  const rowsIn = (table: "mailboxes" | "deleted_mailboxes") =>
    db.selectFrom(table).select("id").where("id", "=", id);
  const kept = await rowsIn("mailboxes").unionAll(rowsIn("deleted_mailboxes")).execute();
  if (kept.length > 0) return false;

  await db.deleteFrom("send_counts").where("mailbox_id", "=", id).execute();
  await db
    .deleteFrom("send_limits")
    .where("resource_id", "=", id)
    .where("resource_type", "=", "mailbox")
    .execute();
  return true;
}
