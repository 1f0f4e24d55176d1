import { hash as digest, timingSafeEqual } from "node:crypto";
import { hash, verify } from "@node-rs/argon2";

const FAST = "sha256:";

/** Argon2id, at the library's default cost: 19 MiB and two passes, as OWASP advises. */
export function hashChosenPassword(password: string): Promise<string> {
  return hash(password);
}

/** Only for a password made of at least 128 random bits, which no amount of guessing finds. */
export function hashGeneratedPassword(password: string): string {
  return FAST + digest("sha256", password);
}

export async function passwordMatches(stored: string, password: string): Promise<boolean> {
  if (!stored.startsWith(FAST)) return verify(stored, password);
  return timingSafeEqual(Buffer.from(stored), Buffer.from(hashGeneratedPassword(password)));
}
