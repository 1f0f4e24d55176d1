import type { Db } from "./schema.ts";
import { newId, now } from "./stamps.ts";

/**
 * Asks for work that leaves the server. The row commits with the change that caused it, so a write
 * that rolls back causes nothing. Seal any secret in the payload with the keyring.
 */
export async function enqueue(db: Db, kind: string, payload: object, runAt = now()): Promise<void> {
  const job = { id: newId(), kind, payload: JSON.stringify(payload), run_at: runAt };
  await db
    .insertInto("jobs")
    .values({ ...job, attempts: 0, last_error: null, created_at: now() })
    .execute();
}
