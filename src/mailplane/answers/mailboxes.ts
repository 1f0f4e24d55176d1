import { sql } from "kysely";
import { parseOwnAddress } from "../../mail/names.ts";
import { findOwner } from "../../mail/routing.ts";
import { compileOnce } from "../../store/compile-once.ts";
import { MailDirectory } from "../../store/mail-directory.ts";
import type { Db } from "../../store/schema.ts";

const inGoodStanding = compileOnce((db, { id }: { id: string }) =>
  db
    .selectFrom("mailboxes")
    .innerJoin("domains", "domains.id", "mailboxes.domain_id")
    .innerJoin("accounts", "accounts.id", "mailboxes.account_id")
    .select(["mailboxes.id", "password_hash", "domain_id", "workspace_id", "client_id"])
    .select("mailboxes.account_id")
    .where("mailboxes.id", "=", id)
    .where("mailboxes.status", "=", sql.lit("active"))
    .where("domains.status", "=", sql.lit("active"))
    .where("accounts.status", "=", sql.lit("active")),
);

type Scopes = Record<"domain" | "workspace" | "account", string>;

const masterPasswords = compileOnce((db, { domain, workspace, account }: Scopes) =>
  db
    .selectFrom("master_passwords")
    .select(["scope_type", "scope_id", "password_hash"])
    .where("scope_id", "in", [domain, workspace, account])
    .where("account_id", "=", account),
);

const storage = compileOnce((db, { id }: { id: string }) =>
  db.selectFrom("mailboxes").select(["id", "quota_bytes", "used_bytes"]).where("id", "=", id),
);

export type ActiveMailbox = Awaited<ReturnType<typeof inGoodStanding>>[number];
type Storage = Awaited<ReturnType<typeof storage>>[number];

/** The mailbox, if it may log in and send. */
export async function activeMailbox(db: Db, id: string): Promise<ActiveMailbox | undefined> {
  const [mailbox] = await inGoodStanding(db, { id });
  return mailbox;
}

/** The mailbox's own password, if it has one, and then each master password in scope. */
export async function passwordHashesOf(db: Db, mailbox: ActiveMailbox): Promise<string[]> {
  const { domain_id: domain, workspace_id: workspace, account_id: account } = mailbox;
  const scopes = { domain, workspace, account };
  const masters = await masterPasswords(db, scopes);
  const inScope = masters.filter((row) => scopes[row.scope_type] === row.scope_id);
  return [mailbox, ...inScope].flatMap(({ password_hash }) => password_hash || []);
}

/** Whose own address or alias this is, with or without a `+tag`. A catch-all owns nothing. */
export async function ownerOf(db: Db, text: string) {
  const address = parseOwnAddress(text);
  const directory = new MailDirectory(db);
  const domain = address && (await directory.domain(address.domain));
  const owner = domain && (await findOwner(directory, domain, address));
  return owner && { id: owner.mailbox_id, domain: address.domain, matched: owner.matched };
}

export async function storageOf(db: Db, id: string): Promise<Storage | undefined> {
  const [found] = await storage(db, { id });
  return found;
}
