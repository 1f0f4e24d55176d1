import { sql } from "kysely";
import { z } from "zod";
import { on } from "../../catalog/access-rules.ts";
import { command } from "../../catalog/declare.ts";
import { AccountId } from "../../catalog/fields.ts";
import { parseInput } from "../../catalog/parse-input.ts";
import type { Db } from "../../catalog/rows.ts";
import { ApiError } from "../../errors/api-error.ts";
import { addressesInUse, addressTaken, requireFree } from "./address-book.ts";
import { DomainReference, LocalPart } from "./fields.ts";
import {
  insertMailboxes,
  Mailbox,
  type MailboxRow,
  mailboxListing,
  newMailbox,
  PersonName,
  type PresentedMailbox,
  readMailbox,
} from "./mailbox-rows.ts";

const MOST_IN_BULK = 1000;

const access = on("domain", "domain", "mailbox.create");

const Item = z.strictObject({
  first_name: PersonName.describe("Its owner's first name"),
  last_name: PersonName.describe("Its owner's last name"),
  local_part: LocalPart.describe("The part of its address before the @"),
});

const add = command({
  name: "mailboxes.add",
  summary: "Add a mailbox to a domain.",
  notes:
    "It has no password until mailboxes.reset_password. On a pending domain it does not receive, " +
    "log in or send until the domain is verified.",
  route: "POST /v1/public/accounts/{account_id}/mailboxes",
  access,
  input: z.strictObject({ account_id: AccountId, domain: DomainReference, ...Item.shape }),
  output: Mailbox,
  example: {
    arguments: {
      account_id: "<account_id>",
      domain: "<domain>",
      first_name: "Ann",
      last_name: "Sales",
      local_part: "ann",
    },
    gives: { mailbox: "primary_email" },
  },
  async run({ db, input, target: domain }) {
    const mailbox = newMailbox(domain, input.local_part, input);
    await requireFree(db, mailbox.account_id, mailbox.address);
    await insertMailboxes(db, [mailbox]);
    return readMailbox(db, mailbox.id);
  },
});

const BulkResult = z
  .strictObject({
    created: z
      .array(z.strictObject({ index: z.int(), mailbox: Mailbox }))
      .describe("The mailboxes made, each with its item's index, counting from 0"),
    failed: z
      .array(z.strictObject({ index: z.int(), code: z.string(), message: z.string() }))
      .describe("The items that were refused"),
  })
  .meta({ title: "BulkMailboxResult" });

const addBulk = command({
  name: "mailboxes.add_bulk",
  summary: "Add many mailboxes to a domain. An item that is refused does not stop the others.",
  notes: "Every item must have all three fields, as text; otherwise the whole call is invalid.",
  route: "POST /v1/public/accounts/{account_id}/mailboxes/bulk",
  access,
  input: z.strictObject({
    account_id: AccountId,
    domain: DomainReference,
    items: z
      .array(
        z.strictObject({ first_name: z.string(), last_name: z.string(), local_part: z.string() }),
      )
      .max(MOST_IN_BULK, `must have at most ${MOST_IN_BULK} items`)
      .describe(`The mailboxes to add, at most ${MOST_IN_BULK}`),
  }),
  output: BulkResult,
  example: {
    arguments: {
      account_id: "<account_id>",
      domain: "<domain>",
      items: [{ first_name: "Bob", last_name: "Support", local_part: "bob" }],
    },
  },
  async run({ db, input, target: domain }) {
    const failed: z.input<typeof BulkResult>["failed"] = [];
    const refuse = (index: number, { code, message }: ApiError) =>
      failed.push({ index, code, message });

    const wanted = new Map<number, MailboxRow>();
    for (const [index, given] of input.items.entries()) {
      try {
        const item = parseInput(Item, given);
        wanted.set(index, newMailbox(domain, item.local_part, item));
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        refuse(index, error);
      }
    }

    const addresses = [...wanted.values()].map((mailbox) => mailbox.address);
    const inUse = await addressesInUse(db, domain.account_id, addresses);
    const indexes = new Map<string, number>();
    const made: MailboxRow[] = [];
    for (const [index, mailbox] of wanted) {
      const { address } = mailbox;
      const holder = indexes.has(address) ? { address, is_alias: 0 as const } : inUse.get(address);
      if (holder) {
        refuse(index, addressTaken(holder));
        continue;
      }
      indexes.set(address, index);
      made.push(mailbox);
    }
    await insertMailboxes(db, made);

    const created = (await readMailboxes(db, made)).map((mailbox) => ({
      index: Number(indexes.get(mailbox.primary_email)),
      mailbox,
    }));
    return { created, failed: failed.sort((a, b) => a.index - b.index) };
  },
});

async function readMailboxes(db: Db, rows: readonly MailboxRow[]): Promise<PresentedMailbox[]> {
  if (rows.length === 0) return [];
  const ids = sql.join(rows.map((row) => row.id));
  const { from, select, present } = mailboxListing(db, sql`mailboxes.id in (${ids})`);
  return present(await select(from).orderBy(sql`mailboxes.id`).execute());
}

export const newMailboxFunctions = [add, addBulk];
