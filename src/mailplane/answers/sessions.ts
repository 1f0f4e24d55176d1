import { hash } from "node:crypto";
import type { Db } from "../../store/schema.ts";
import { mailboxIdIn } from "./internal-addresses.ts";
import { type ActiveMailbox, activeMailbox, passwordHashesOf } from "./mailboxes.ts";

/**
 * What Dovecot and Postfix call a session from its login on. It holds the mailbox's id, so it gains
 * nothing when its address passes to another mailbox, and a mark of the password that opened it.
 */
export function sessionName(mailboxId: string, passwordHash: string): string {
  return `${mailboxId}@${hash("sha256", passwordHash).slice(0, 16)}`;
}

/** The session's mailbox, for as long as it may log in with the same password. */
export async function mailboxOfSession(db: Db, name: string): Promise<ActiveMailbox | undefined> {
  const id = mailboxIdIn(name);
  const mailbox = id && (await activeMailbox(db, id));
  if (!mailbox) return undefined;
  const hashes = await passwordHashesOf(db, mailbox);
  return hashes.some((stored) => sessionName(mailbox.id, stored) === name) ? mailbox : undefined;
}

export async function revokedAmong(db: Db, names: readonly string[]): Promise<string[]> {
  const revoked: string[] = [];
  for (const name of names) {
    if (!(await mailboxOfSession(db, name))) revoked.push(name);
  }
  return revoked;
}
