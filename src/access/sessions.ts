import { ApiError } from "../errors/api-error.ts";
import type { Db } from "../store/schema.ts";
import { now, secondsFromNow } from "../store/stamps.ts";
import { type Caller, findCaller } from "./caller.ts";
import { wrongLogin } from "./logins.ts";
import { generateSecret, lockTokensOf, storeToken, type TokenFacts } from "./tokens.ts";
import { findUser, type User } from "./users.ts";

const SESSION_SECONDS = 12 * 3600;

type Holder = Pick<TokenFacts, "subject_type" | "subject_id">;

export interface Session extends Holder {
  readonly id: string;
  readonly token: string;
  readonly expires_at: string;
}

export async function startUserSession(db: Db, user: User): Promise<Session> {
  await requireSamePassword(db, user);
  return startSession(db, { subject_type: "user", subject_id: user.id });
}

/** Call it before storing a token for a checked login, which a password change may have overtaken. */
export async function requireSamePassword(db: Db, user: User): Promise<void> {
  await lockTokensOf(db, user.id);
  if ((await findUser(db, user.email))?.password_hash !== user.password_hash) throw wrongLogin();
}

/** Only a service account's own token: a session would renew itself, an OAuth token shed its bounds. */
export async function startTokenSession(db: Db, presented: Caller): Promise<Session> {
  if (presented.tokenKind !== "service_account") {
    const message = "A session takes a password or a service account's own token.";
    throw new ApiError("permission_denied", message);
  }
  await lockTokensOf(db, presented.subjectId);
  const { subjectId, expiresAt } = await findCaller(db, presented.tokenHash);
  return startSession(db, { subject_type: "service_account", subject_id: subjectId }, expiresAt);
}

export async function startSession(
  db: Db,
  holder: Holder,
  latest: string | null = null,
): Promise<Session> {
  await db
    .deleteFrom("tokens")
    .where("subject_id", "=", holder.subject_id)
    .where("kind", "=", "login")
    .where("expires_at", "<=", now())
    .execute();
  const usual = secondsFromNow(SESSION_SECONDS);
  const facts = { ...holder, expires_at: latest !== null && latest < usual ? latest : usual };
  const token = generateSecret("bws");
  return { id: await storeToken(db, token, { kind: "login", ...facts }), token, ...facts };
}

export function isUserLogin(caller: Caller): boolean {
  return caller.tokenKind === "login" && caller.subjectType === "user";
}
