import { createHmac, timingSafeEqual } from "node:crypto";
import { normaliseDomain } from "../../mail/names.ts";

const DAY_MS = 86_400_000;
const VALID_DAYS = 21;
const BASE32 = "abcdefghijklmnopqrstuvwxyz234567";
const DAYS_IN_CYCLE = BASE32.length ** 2;

/** Needs no quoting, so it cannot turn into a list or a route when Postfix reads it back. */
const PLAIN_SENDER = /^(?!-)([\w#$&'*+/=?^`{}~-]+(?:\.[\w#$&'*+/=?^`{}~-]+)*)@([^@]+)$/;
const REWRITTEN = /^srs0=([0-9a-f]{12})=(([a-z2-7]{2})=([^=@]+)=([^@]+)@[^@]+)$/i;

/**
 * The Sender Rewriting Scheme: `SRS0=hash=day=domain=local@via`. Forwarded mail leaves with a sender
 * in our domain, so that it passes SPF, and only an address that we made leads a bounce back.
 */
export class Srs {
  readonly #key: Buffer;

  constructor(key: Buffer) {
    this.#key = key;
  }

  /** Gives nothing for a bounce, or for a sender that no bounce could safely be sent to. */
  rewrite(sender: string, via: string): string | undefined {
    const [, localPart, host = ""] = PLAIN_SENDER.exec(sender) ?? [];
    const domain = normaliseDomain(host);
    if (!domain) return undefined;
    const signed = `${stampOf(today()).toUpperCase()}=${domain}=${localPart}@${via}`;
    return `SRS0=${this.#hash(signed)}=${signed}`;
  }

  originalOf(address: string): string | undefined {
    const match = REWRITTEN.exec(address);
    if (!match) return undefined;
    const [, hash = "", signed = "", stamp = "", domain, localPart] = match;
    const isOurs = timingSafeEqual(
      Buffer.from(hash.toLowerCase()),
      Buffer.from(this.#hash(signed)),
    );
    return isOurs && isRecent(stamp.toLowerCase()) ? `${localPart}@${domain}` : undefined;
  }

  /** Mail servers change the case of addresses, so case does not count. */
  #hash(text: string): string {
    return createHmac("sha256", this.#key).update(text.toLowerCase()).digest("hex").slice(0, 12);
  }
}

function today(): number {
  return Math.floor(Date.now() / DAY_MS);
}

function stampOf(day: number): string {
  const inCycle = day % DAYS_IN_CYCLE;
  return BASE32.charAt(inCycle / BASE32.length) + BASE32.charAt(inCycle % BASE32.length);
}

function isRecent(stamp: string): boolean {
  const days = Array.from({ length: VALID_DAYS + 1 }, (_, age) => today() - age);
  return days.some((day) => stampOf(day) === stamp);
}
