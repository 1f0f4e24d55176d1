import { validate as isUuid } from "uuid";

// Routing's result is handed to Postfix as addresses in two made-up domains. A name without a dot
// can be nobody's domain or forwarding target, so the result is never expanded again, and the
// public listeners refuse both names.

export const MAILBOX_DOMAIN = "boxwright-mailbox";
export const FORWARD_DOMAIN = "boxwright-forward";

export interface Forwarding {
  readonly target: string;
  /** The hosted domain that the message came to. */
  readonly via: string;
}

export function mailboxAddress(id: string): string {
  return `${id}@${MAILBOX_DOMAIN}`;
}

/** Takes a mailbox's internal address, the name of one of its sessions, or its bare id. */
export function mailboxIdIn(name: string): string | undefined {
  const [id = ""] = name.split("@");
  return isUuid(id) ? id : undefined;
}

/** Hexadecimal survives Postfix's folding of case. */
export function forwardAddress({ target, via }: Forwarding): string {
  return `${Buffer.from(target).toString("hex")}=${via}@${FORWARD_DOMAIN}`;
}

export function forwardingIn(address: string): Forwarding | undefined {
  const [, hex, via, domain] = /^([0-9a-f]+)=([^@]+)@(.+)$/.exec(address) ?? [];
  if (!hex || !via || domain !== FORWARD_DOMAIN) return undefined;
  return { target: Buffer.from(hex, "hex").toString(), via };
}
