import { makeOperator } from "../access/service-accounts.ts";
import {
  createUser,
  findUser,
  loginName,
  requireUnusedEmail,
  setPassword,
} from "../access/users.ts";
import { recordEvent } from "../catalog/audit.ts";
import { Password } from "../catalog/fields.ts";
import { SetupError } from "../errors/setup-error.ts";
import { hashChosenPassword } from "../store/password-hashes.ts";
import type { Db } from "../store/schema.ts";
import { newId } from "../store/stamps.ts";
import type { Store } from "../store/store.ts";
import { UsageError } from "./failures.ts";
import { readNewPassword } from "./terminal/password.ts";

/** Never promotes an existing user, who may have taken the address through an invitation. */
export async function addOperatorUser(store: Store, address: string): Promise<string> {
  const email = emailIn(address);
  await requireUnusedEmail(store.reader, email);
  const password_hash = await askForPassword();
  await store.write(async (db) => {
    const { id } = await createUser(db, { email, password_hash, added_by: "operator" });
    await makeOperator(db, "user", id);
    await record(db, "operator-user", id);
  });
  return `${email} is an operator, and can log in.`;
}

export async function resetPassword(store: Store, address: string): Promise<string> {
  const user = await findUser(store.reader, emailIn(address));
  if (!user) throw new SetupError("No user has this address.");
  const hash = await askForPassword();
  await store.write(async (db) => {
    await setPassword(db, user, hash);
    await record(db, "reset-password", user.id);
  });
  return `${user.email} has a new password, and is logged out everywhere.`;
}

function emailIn(address: string): string {
  const email = loginName(address);
  if (email) return email;
  throw new UsageError("The email must be an address, such as ann@shop.example.");
}

async function askForPassword(): Promise<string> {
  const { data, error } = Password.safeParse(await readNewPassword());
  if (error) throw new UsageError(`The password ${error.issues[0]?.message}.`);
  return hashChosenPassword(data);
}

/** Whoever runs the command has no identity here, so the event names the user that it changed. */
function record(db: Db, command: string, userId: string): Promise<void> {
  const subject = { subject_type: "user", subject_id: userId };
  const origin = { request_id: newId(), interface: "cli" };
  return recordEvent(db, { function: command, ...subject, ...origin, arguments: "{}" });
}
