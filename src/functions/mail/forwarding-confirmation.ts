import { generateSecret, hashSecret } from "../../access/tokens.ts";
import { recordEvent } from "../../catalog/audit.ts";
import type { Confirmation } from "../../catalog/confirmation.ts";
import type { Context } from "../../catalog/declare.ts";
import { queueLetter } from "../../catalog/outbox.ts";
import { type Db, MailDirectory, now, type Row, secondsFromNow } from "../../catalog/rows.ts";
import { invalidArgument } from "../../errors/api-error.ts";
import { isInternal } from "../../mail/routing.ts";
import type { Scope } from "./scoped-access.ts";

const VALID_DAYS = 7;
const PATH = "/forwarding/confirm";

type Verification = Pick<
  Row<"forwarding">,
  "state" | "confirmation_hash" | "sent_at" | "expires_at" | "verified_at"
>;

/** How forwarding to `target` starts out. For an outside target, this queues the request to confirm. */
export async function startVerification(
  { db, services }: Context<unknown, unknown>,
  scope: Scope,
  target: string,
): Promise<Verification> {
  const unsent = { confirmation_hash: null, sent_at: null, expires_at: null, verified_at: null };
  if (await isInternal(new MailDirectory(db), scope.account_id, target)) {
    return { ...unsent, state: "internal" };
  }
  if (!services.canSendMail) {
    throw invalidArgument(
      "target_email",
      "is not a mailbox on a verified domain of this account, so it must be confirmed by mail, " +
        "and this server has no --smtp-url to send that through",
    );
  }

  const token = generateSecret("bwf");
  const text = [
    `Someone asked that a copy of all mail to ${await describe(db, scope)} be forwarded to ${target}.`,
    `To agree, open this link within ${VALID_DAYS} days:`,
    `${services.publicUrl}${PATH}?token=${token}`,
    "If you do nothing, nothing is forwarded.",
  ].join("\n\n");
  await queueLetter(db, services, { to: target, subject: "Confirm mail forwarding", text });
  return {
    ...unsent,
    state: "pending",
    confirmation_hash: hashSecret(token),
    sent_at: now(),
    expires_at: secondsFromNow(VALID_DAYS * 24 * 60 * 60),
  };
}

async function describe(db: Db, { scope_type, scope_id }: Scope): Promise<string> {
  const query = db.selectFrom(`${scope_type}s`).select("name").where("id", "=", scope_id);
  return `the ${scope_type} "${(await query.executeTakeFirstOrThrow()).name}"`;
}

export const forwardingConfirmation: Confirmation = {
  path: PATH,
  title: "Confirm mail forwarding",

  async ask(db, token) {
    const rule = await db
      .selectFrom("forwarding")
      .selectAll()
      .where("confirmation_hash", "=", hashSecret(token))
      .where("expires_at", ">", now())
      .executeTakeFirst();
    return rule && `Forward a copy of all mail for ${await describe(db, rule)} to ${rule.target}?`;
  },

  async confirm(db, token, requestId) {
    const rule = await db
      .updateTable("forwarding")
      .set({ state: "verified", confirmation_hash: null, verified_at: now(), updated_at: now() })
      .where("confirmation_hash", "=", hashSecret(token))
      .where("expires_at", ">", now())
      .returningAll()
      .executeTakeFirst();
    if (!rule) return undefined;
    await recordEvent(db, {
      account_id: rule.account_id,
      request_id: requestId,
      function: "forwarding.confirm",
      interface: "link",
      subject_type: "link",
      subject_id: rule.id,
      resource_type: rule.scope_type,
      resource_id: rule.scope_id,
      result_id: rule.id,
      arguments: JSON.stringify({ target_email: rule.target }),
      error_code: null,
    });
    return `Mail for ${await describe(db, rule)} can now be forwarded to ${rule.target}.`;
  },
};
