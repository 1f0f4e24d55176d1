import { ApiError } from "../errors/api-error.ts";
import type { Db } from "../store/schema.ts";
import { now, secondsFromNow } from "../store/stamps.ts";
import { type Session, startSession } from "./sessions.ts";
import { generateSecret, hashSecret, lockTokensOf } from "./tokens.ts";

export const SIGN_IN_LINK_MINUTES = 15;

/** A link that opens the console once as an operator token. It replaces that token's earlier link. */
export async function createSignInLink(
  db: Db,
  publicUrl: string,
  service_account_id: string,
): Promise<string> {
  const token = generateSecret("bwl");
  const link = { hash: hashSecret(token), expires_at: secondsFromNow(SIGN_IN_LINK_MINUTES * 60) };
  await db
    .insertInto("sign_in_links")
    .values({ service_account_id, ...link })
    .onConflict((conflict) => conflict.column("service_account_id").doUpdateSet(link))
    .execute();
  return `${publicUrl}/sign-in?token=${token}`;
}

export async function redeemSignInLink(db: Db, token: string): Promise<Session> {
  const subject_id = await holderOfLink(db, token);
  await lockTokensOf(db, subject_id);
  // Again, since another use or a revocation may have held the lock.
  await holderOfLink(db, token);
  await db.deleteFrom("sign_in_links").where("service_account_id", "=", subject_id).execute();
  return startSession(db, { subject_type: "service_account", subject_id });
}

export async function holderOfLink(db: Db, token: string): Promise<string> {
  const link = await db
    .selectFrom("sign_in_links")
    .innerJoin("service_accounts", "service_accounts.id", "service_account_id")
    .select("service_account_id")
    .where("hash", "=", hashSecret(token))
    .where("sign_in_links.expires_at", ">", now())
    .where("revoked_at", "is", null)
    .executeTakeFirst();
  if (link) return link.service_account_id;
  throw new ApiError("unauthenticated", "The sign-in link is unknown, used or expired.", {
    hint: "Sign in with a token from: boxwright operator-token",
  });
}
