import { formatAddress, parseOwnAddress } from "../../mail/names.ts";
import { passwordMatches } from "../../store/password-hashes.ts";
import type { Db } from "../../store/schema.ts";
import type { Question } from "../protocols/login-http.ts";
import { mailboxIdIn } from "./internal-addresses.ts";
import { type ActiveMailbox, activeMailbox, ownerOf, storageOf } from "./mailboxes.ts";

/**
 * What Dovecot asks. From its login on, a session is known by its mailbox's id, so it gains nothing
 * when its address passes to another mailbox.
 */
export function dovecotQuestions(db: Db): Map<string, Question> {
  const login: Question = (form) => logIn(db, form.get("user") ?? "", form.get("password") ?? "");
  const storage: Question = async (form) => {
    const id = mailboxIdIn(form.get("user") ?? "");
    const found = id && (await storageOf(db, id));
    // To Dovecot, a quota of 0 is no quota.
    return found && `${found.id} ${Math.max(found.quota_bytes, 1)}`;
  };
  return new Map([
    ["/login", login],
    ["/storage", storage],
  ]);
}

async function logIn(db: Db, name: string, password: string): Promise<string | undefined> {
  const address = parseOwnAddress(name);
  const owner = await ownerOf(db, name);
  if (!address || owner?.matched !== formatAddress(address)) return undefined;
  const mailbox = await activeMailbox(db, owner.id);
  if (!mailbox) return undefined;

  for (const hash of [mailbox.password_hash, ...(await masterPasswords(db, mailbox))]) {
    if (hash && (await passwordMatches(hash, password))) return mailbox.id;
  }
  return undefined;
}

async function masterPasswords(db: Db, mailbox: ActiveMailbox): Promise<string[]> {
  const { domain_id: domain, workspace_id: workspace, account_id: account } = mailbox;
  const scopes = { domain, workspace, account };
  const rows = await db
    .selectFrom("master_passwords")
    .select(["scope_type", "scope_id", "password_hash"])
    .where("scope_id", "in", Object.values(scopes))
    .where("account_id", "=", account)
    .execute();
  return rows
    .filter((row) => scopes[row.scope_type] === row.scope_id)
    .map((row) => row.password_hash);
}
