import { sql } from "kysely";
import { z } from "zod";
import type { Condition } from "../../access/visibility.ts";
import { AccountId, Time } from "../../catalog/fields.ts";
import type { Listing } from "../../catalog/paging.ts";
import { compileOnce, type Db, insertAll, now, type Row, stamps } from "../../catalog/rows.ts";
import { invalidArgument, notFound } from "../../errors/api-error.ts";
import { fitting, formatAddress } from "../../mail/names.ts";
import { nameKey } from "../names.ts";
import { MailboxReference } from "./fields.ts";

const DEFAULT_QUOTA_BYTES = 5 * 1024 ** 3;

export const Alias = z
  .strictObject({
    alias: z.string().describe("The full address"),
    is_catch_all: z.boolean().describe("Whether it also takes its domain's unknown addresses"),
  })
  .meta({ title: "Alias" });

export const Mailbox = z
  .strictObject({
    id: z.string().describe("The mailbox's UUID"),
    domain_id: z.string().describe("Its domain's UUID"),
    domain_name: z.string().describe("Its domain's name"),
    first_name: z.string().describe("Its owner's first name"),
    last_name: z.string().describe("Its owner's last name"),
    local_part: z.string().describe("The part of its address before the @"),
    primary_email: z.string().describe("Its own address"),
    quota: z.strictObject({ allowed: z.int(), used: z.int() }).describe("Storage, in bytes"),
    status: z.string().describe("active or paused"),
    aliases: z.array(Alias).describe("Its other addresses"),
    workspace_id: z.string().describe("The UUID of its domain's workspace"),
    workspace_name: z.string().describe("That workspace's name"),
    created_at: Time.describe("When it was added"),
    updated_at: Time.describe("When it last changed"),
  })
  .meta({ title: "Mailbox" });

export const PersonName = z
  .string()
  .trim()
  .max(100, "must be at most 100 characters")
  .regex(/^\P{Cc}*$/u, "must be one line, without control characters");

export const OneMailbox = z.strictObject({ account_id: AccountId, mailbox: MailboxReference });

export const oneMailbox = { account_id: "<account_id>", mailbox: "<mailbox>" };

export type MailboxRow = Row<"mailboxes">;
export type PresentedMailbox = z.input<typeof Mailbox>;

export function splitAddress(address: string): [localPart: string, domain: string] {
  const at = address.lastIndexOf("@");
  return [address.slice(0, at), address.slice(at + 1)];
}

/** A row with all that presenting it takes, so that a page is one query. */
type Detailed = Omit<MailboxRow, "account_id" | "name_key" | "password_hash"> & {
  workspace_id: string;
  workspace_name: string;
  /** Each alias as `id flag address`, joined by commas, which no address holds. */
  aliases: string | null;
};

export function mailboxListing(
  db: Db,
  condition: Condition,
): Listing<"mailboxes", Detailed, PresentedMailbox> {
  const workspace = sql`from domains where domains.id = mailboxes.domain_id`;
  return {
    table: "mailboxes",
    from: db.selectFrom("mailboxes").where(condition),
    select: (mailboxes) =>
      mailboxes
        .select(["id", "domain_id", "address", "first_name", "last_name", "status"])
        .select(["quota_bytes", "used_bytes", "created_at", "updated_at"])
        .select([
          sql<string>`(select workspace_id ${workspace})`.as("workspace_id"),
          sql<string>`(
            select name from workspaces where id = (select workspace_id ${workspace})
          )`.as("workspace_name"),
          sql<string | null>`(
            select string_agg(id || ' ' || is_catch_all || ' ' || address, ',') from addresses
            where mailbox_id = mailboxes.id and is_alias = 1
          )`.as("aliases"),
        ]),
    present: (rows) => rows.map(present),
  };
}

function present(row: Detailed): PresentedMailbox {
  const [local_part, domain_name] = splitAddress(row.address);
  return {
    id: row.id,
    domain_id: row.domain_id,
    domain_name,
    first_name: row.first_name,
    last_name: row.last_name,
    local_part,
    primary_email: row.address,
    quota: { allowed: row.quota_bytes, used: row.used_bytes },
    status: row.status,
    aliases: aliasesOf(row),
    workspace_id: row.workspace_id,
    workspace_name: row.workspace_name,
    created_at: row.created_at,
    updated_at: row.updated_at,
  };
}

/** Oldest first, since ids rise with time. */
export function aliasesOf({ aliases }: Pick<Detailed, "aliases">): z.input<typeof Alias>[] {
  return (aliases?.split(",").sort() ?? []).map((entry) => {
    const [, flag, alias = ""] = entry.split(" ");
    return { alias, is_catch_all: flag === "1" };
  });
}

const detailedById = compileOnce((db, { id }: { id: string }) => {
  const { from, select } = mailboxListing(db, sql`mailboxes.id = ${id}`);
  return select(from);
});

export async function readMailbox(db: Db, id: string): Promise<PresentedMailbox> {
  const [row] = await detailedById(db, { id });
  if (!row) throw notFound("mailbox");
  return present(row);
}

export interface Person {
  readonly first_name: string;
  readonly last_name: string;
}

export function personColumns({ first_name, last_name }: Person): Person & { name_key: string } {
  return { first_name, last_name, name_key: nameKey(`${first_name} ${last_name}`) };
}

export function newMailbox(
  domain: Pick<Row<"domains">, "id" | "account_id" | "name">,
  localPart: string,
  person: Person,
): MailboxRow {
  const address = fitting({ localPart, domain: domain.name });
  if (!address) throw invalidArgument("local_part", "makes the address longer than 254 characters");
  return {
    ...stamps(),
    account_id: domain.account_id,
    domain_id: domain.id,
    address: formatAddress(address),
    ...personColumns(person),
    status: "active",
    quota_bytes: DEFAULT_QUOTA_BYTES,
    used_bytes: 0,
    password_hash: null,
  };
}

export async function insertMailboxes(db: Db, mailboxes: readonly MailboxRow[]): Promise<void> {
  const addresses = mailboxes.map(({ id, account_id, domain_id, address, created_at }) => {
    const flags = { is_alias: 0, is_catch_all: 0 } as const;
    return { id, account_id, domain_id, mailbox_id: id, address, ...flags, created_at };
  });
  await insertAll(db, "mailboxes", mailboxes);
  await insertAll(db, "addresses", addresses);
}

export async function changeMailbox(
  db: Db,
  id: string,
  columns: Partial<MailboxRow> = {},
): Promise<void> {
  const changes = { ...columns, updated_at: now() };
  await db.updateTable("mailboxes").set(changes).where("id", "=", id).execute();
}
