import { changes, type Filter, type MessageFilter, Refusal } from "../protocols/milter.ts";
import { forwardingIn } from "./internal-addresses.ts";
import type { Srs } from "./srs.ts";

/**
 * A copy for an outside target passes through Postfix a second time, alone, to get its SRS sender
 * here. The copies for mailboxes keep the true one.
 */
export function forwardingFilter(srs: Srs): Filter {
  return { message: async ({ sender }) => forwardedCopy(srs, sender) };
}

function forwardedCopy(srs: Srs, sender: string): MessageFilter {
  let recipient = "";
  return {
    recipient(address) {
      if (recipient) throw new Refusal("452 4.5.3 One forwarded copy at a time.");
      recipient = address;
    },
    async end() {
      const forwarding = forwardingIn(recipient);
      if (!forwarding) throw new Refusal("550 5.1.1 That is no forwarded copy.");
      return [
        changes.setSender(srs.rewrite(sender, forwarding.via) ?? ""),
        changes.removeRecipient(recipient),
        changes.addRecipient(forwarding.target),
      ];
    },
  };
}
