import { ApiError } from "../errors/api-error.ts";
import { hashChosenPassword, passwordMatches } from "../store/password-hashes.ts";
import type { Db, Row } from "../store/schema.ts";
import type { Store } from "../store/store.ts";
import { LoginThrottle } from "./login-throttle.ts";
import { inTurn } from "./password-work.ts";
import { findUser, loginName } from "./users.ts";

export interface LoginAttempt {
  readonly identifier: string;
  readonly password: string;
  /** The IP address that it came from. */
  readonly address: string;
  /** Runs in the transaction that counts a wrong password for a user who exists. */
  onWrongPassword(db: Db, userId: string): Promise<void>;
}

/**
 * The user whose password this is. An unknown user gets the same answer as a wrong password, after
 * the same work. It writes, so call it outside any transaction.
 */
export async function checkLogin(store: Store, attempt: LoginAttempt): Promise<Row<"users">> {
  // What is no address may be a password typed in the wrong box, so nothing is kept of it.
  const email = loginName(attempt.identifier) ?? "";
  const throttle = new LoginThrottle(email, attempt.address);
  await throttle.requireAllowance(store.reader);

  return inTurn(async () => {
    // Again, since the attempts ahead of this one may have used up the allowance.
    await throttle.requireAllowance(store.reader);
    const user = await findUser(store.reader, email);
    if (!user) await hashChosenPassword(attempt.password);
    if (user && (await passwordMatches(user.password_hash, attempt.password))) {
      await store.write((db) => throttle.noteSuccess(db));
      return user;
    }
    await store.write(async (db) => {
      await throttle.noteFailure(db);
      if (user) await attempt.onWrongPassword(db, user.id);
    });
    throw wrongLogin();
  });
}

export function wrongLogin(): ApiError {
  return new ApiError("unauthenticated", "The address or password is wrong.");
}
