import { ApiError } from "../errors/api-error.ts";
import { formatAddress, parseAddress } from "../mail/names.ts";
import type { Db, Row } from "../store/schema.ts";
import { now, stamps } from "../store/stamps.ts";
import { forgetFailures } from "./login-throttle.ts";
import { endTokens } from "./tokens.ts";

export type User = Row<"users">;

/** The one spelling of an address as a user's name, or nothing if `text` is no address. */
export function loginName(text: string): string | undefined {
  const address = parseAddress(text);
  return address && formatAddress(address).toLowerCase();
}

export function findUser(db: Db, email: string): Promise<User | undefined> {
  return db.selectFrom("users").selectAll().where("email", "=", email).executeTakeFirst();
}

export async function createUser(
  db: Db,
  facts: Pick<User, "email" | "password_hash" | "added_by">,
): Promise<User> {
  await requireUnusedEmail(db, facts.email);
  const user = { ...stamps(), ...facts };
  await db.insertInto("users").values(user).execute();
  return user;
}

export async function requireUnusedEmail(db: Db, email: string): Promise<void> {
  const holder = await findUser(db, email);
  if (!holder) return;
  const hint =
    holder.added_by === "invitation"
      ? "That user came by an invitation, which does not prove that the address is theirs."
      : undefined;
  throw new ApiError("conflict", "A user already has this address.", { hint });
}

/** Ends the user's logins and OAuth tokens, but for the one token that is spared. */
export async function setPassword(
  db: Db,
  user: User,
  password_hash: string,
  sparedTokenId?: string,
): Promise<void> {
  await endTokens(db, user.id, sparedTokenId);
  await forgetFailures(db, user.email);
  const changes = { password_hash, updated_at: now() };
  await db.updateTable("users").set(changes).where("id", "=", user.id).execute();
}
