import { lock } from "../../store/locks.ts";
import type { Db } from "../../store/schema.ts";
import { effectiveLimit, limitsAlong } from "../../store/send-limits.ts";
import { secondsFromNow } from "../../store/stamps.ts";
import { Refusal } from "../protocols/milter.ts";
import type { ActiveMailbox } from "./mailboxes.ts";

const HOUR = 3600;
const DAY = 24 * HOUR;

/**
 * Counts a message's recipients, or refuses all of them. The hour and the day slide by the minute,
 * and the lock makes instances take turns.
 */
export async function countRecipients(
  db: Db,
  mailbox: ActiveMailbox,
  recipients: number,
): Promise<void> {
  await lock(db, `send_counts ${mailbox.id}`);
  const limits = await limitsAlong(db, {
    client: mailbox.client_id,
    account: mailbox.account_id,
    workspace: mailbox.workspace_id,
    domain: mailbox.domain_id,
    mailbox: mailbox.id,
  });
  const { per_hour, per_day } = effectiveLimit(limits);

  for (const [most, seconds, period] of [
    [per_hour, HOUR, "an hour"],
    [per_day, DAY, "a day"],
  ] as const) {
    if (most === null) continue;
    const left = Math.max(most - (await sentWithin(db, mailbox.id, seconds)), 0);
    if (recipients <= left) continue;
    // Waiting cannot help a message that is over the limit by itself.
    const code = recipients > most ? "550 5.7.1" : "450 4.7.1";
    throw new Refusal(`${code} The send limit is ${most} recipients ${period}, with ${left} left.`);
  }

  await db
    .insertInto("send_counts")
    .values({ mailbox_id: mailbox.id, minute: minuteAgo(0), recipients })
    .onConflict((conflict) =>
      conflict
        .columns(["mailbox_id", "minute"])
        .doUpdateSet((row) => ({ recipients: row("send_counts.recipients", "+", recipients) })),
    )
    .execute();
}

async function sentWithin(db: Db, mailboxId: string, seconds: number): Promise<number> {
  const { sent } = await db
    .selectFrom("send_counts")
    .select(({ fn }) => fn.sum<number | null>("recipients").as("sent"))
    .where("mailbox_id", "=", mailboxId)
    .where("minute", ">=", minuteAgo(seconds))
    .executeTakeFirstOrThrow();
  return sent ?? 0;
}

function minuteAgo(seconds: number): string {
  return secondsFromNow(-seconds).slice(0, "2000-01-01T00:00".length);
}
