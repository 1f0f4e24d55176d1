import { formatAddress, parseOwnAddress } from "../../mail/names.ts";
import { passwordMatches } from "../../store/password-hashes.ts";
import type { Db } from "../../store/schema.ts";
import type { Question } from "../protocols/login-http.ts";
import { mailboxIdIn } from "./internal-addresses.ts";
import { activeMailbox, ownerOf, passwordHashesOf, storageOf } from "./mailboxes.ts";
import { sessionName } from "./sessions.ts";

/** What Dovecot asks. A login is answered with the name of its session. */
export function dovecotQuestions(db: Db): Map<string, Question> {
  const login: Question = (form) => logIn(db, form.get("user") ?? "", form.get("password") ?? "");
  const storage: Question = async (form) => {
    const id = mailboxIdIn(form.get("user") ?? "");
    const found = id && (await storageOf(db, id));
    // To Dovecot, a quota of 0 is no quota.
    return found && String(Math.max(found.quota_bytes, 1));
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

  for (const hash of await passwordHashesOf(db, mailbox)) {
    if (await passwordMatches(hash, password)) return sessionName(mailbox.id, hash);
  }
  return undefined;
}
