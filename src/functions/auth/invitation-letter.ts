import { INVITATION_DAYS, type Invitation } from "../../access/invitations.ts";
import type { Context } from "../../catalog/declare.ts";
import { queueLetter } from "../../catalog/outbox.ts";
import { count } from "../../catalog/paging.ts";
import { secondsFromNow } from "../../catalog/rows.ts";
import { ApiError } from "../../errors/api-error.ts";

// The limits keep a tenant from using the operator's mail server to flood others.
const MOST_INVITATIONS_A_DAY = 200;
const MOST_LETTERS_EACH = 10;

/** Call it once the invitation's row is written. Without a mail server it does nothing. */
export async function mailInvitation(
  { db, caller, services, target: account }: Context<unknown, { name: string }>,
  invitation: Invitation,
  url: string,
): Promise<void> {
  if (!services.canSendMail) return;
  const today = db
    .selectFrom("invitations")
    .where("account_id", "=", invitation.account_id)
    .where("created_at", ">", secondsFromNow(-24 * 3600));
  if (invitation.links_made > MOST_LETTERS_EACH) {
    const message = `An invitation is mailed at most ${MOST_LETTERS_EACH} times. Make a new one.`;
    throw new ApiError("conflict", message);
  }
  if (!caller.isSuperAdmin && (await count(today)) > MOST_INVITATIONS_A_DAY) {
    const message = `An account may mail ${MOST_INVITATIONS_A_DAY} invitations a day.`;
    throw new ApiError("rate_limited", message, { retryAfterSeconds: 3600 });
  }

  const paragraphs = [
    `You are invited to help manage the mail of "${account.name}". To accept, open this link:`,
    url,
    `It works once, within ${INVITATION_DAYS} days, for whoever holds it, so do not pass it on.`,
    "If you did not expect this, you can ignore it.",
  ];
  if (invitation.note) paragraphs.push("The sender wrote:", invitation.note.replace(/^/gm, "> "));
  await queueLetter(db, services, {
    to: invitation.email,
    subject: `An invitation to ${account.name}`,
    text: `${paragraphs.join("\n\n")}\n`,
  });
}
