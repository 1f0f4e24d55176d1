import { parseAddress } from "../../mail/names.ts";
import { route } from "../../mail/routing.ts";
import { MailDirectory } from "../../store/mail-directory.ts";
import type { Db } from "../../store/schema.ts";
import { askPolicy, NO_OBJECTION, type Policy } from "../protocols/policy.ts";
import { LARGEST_MESSAGE, PATHS } from "../servers/plan.ts";
import { storageOf } from "./mailboxes.ts";

/**
 * Refuses a message that does not fit while its sender is still connected. Postfix asks at each
 * recipient with the size that was announced, and for a sole recipient again with the true size.
 */
export function quotaPolicy(db: Db): Policy {
  const directory = new MailDirectory(db);
  let hasRoom: string | undefined;
  return async (request) => {
    const delivery = `${request.get("instance")} ${request.get("recipient")}`;
    if (delivery === hasRoom) return NO_OBJECTION;

    const address = parseAddress(request.get("recipient") ?? "");
    const receiver = address && (await route(directory, address)).mailboxes[0];
    const storage = receiver && (await storageOf(db, receiver.mailbox_id));
    if (!storage || storage.quota_bytes - storage.used_bytes > 2 * LARGEST_MESSAGE) {
      hasRoom = delivery;
      return NO_OBJECTION;
    }

    // Our figure lags, so only Dovecot may refuse. It answers at no other stage than RCPT. While it
    // is down, mail is queued.
    const size = request.get("size") ?? "0";
    const question = { protocol_state: "RCPT", recipient: storage.id, size };
    return askPolicy(PATHS.quotaStatus, question).catch(() => NO_OBJECTION);
  };
}
