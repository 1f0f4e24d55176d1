import { sql } from "kysely";
import { z } from "zod";
import type { Resources } from "../../access/resources.ts";
import { type Access, type Asking, on, somewhereIn } from "../../catalog/access-rules.ts";
import { command, query } from "../../catalog/declare.ts";
import { AccountId, Empty, Time } from "../../catalog/fields.ts";
import { pageArguments, pageOf, pageSchema } from "../../catalog/paging.ts";
import { type Db, enqueue, now, type Row, secondsFromNow } from "../../catalog/rows.ts";
import { ApiError, notFound } from "../../errors/api-error.ts";
import { addressesInUse, catchAllOf, newAlias, requireFree } from "./address-book.ts";
import {
  insertMailboxes,
  Mailbox,
  type MailboxRow,
  OneMailbox,
  oneMailbox,
  type PresentedMailbox,
  readMailbox,
  splitAddress,
} from "./mailbox-rows.ts";
import { forgetResource } from "./scopes.ts";

const RESTORE_SECONDS = 30 * 24 * 60 * 60;

/** Part of the stored format: a later release must still read what this one wrote. */
interface Snapshot {
  readonly mailbox: MailboxRow;
  readonly aliases: PresentedMailbox["aliases"];
}

const remove = command({
  name: "mailboxes.delete",
  summary: "Delete a mailbox. It can be restored, with its mail, for 30 days.",
  notes: "Its address and aliases are free at once. A new mailbox there never gets the old mail.",
  route: "DELETE /v1/public/accounts/{account_id}/mailboxes/{mailbox}",
  access: on("mailbox", "mailbox", "mailbox.delete"),
  input: OneMailbox,
  output: Empty,
  example: { arguments: oneMailbox },
  destroys: () => 1,
  async run({ db, target: { id, account_id, address } }) {
    const { aliases } = await readMailbox(db, id);
    const removal = db.deleteFrom("mailboxes").where("id", "=", id).returningAll();
    const snapshot: Snapshot = { mailbox: await removal.executeTakeFirstOrThrow(), aliases };
    const times = { created_at: now(), expires_at: secondsFromNow(RESTORE_SECONDS) };
    await db
      .insertInto("deleted_mailboxes")
      .values({ id, account_id, address, snapshot: JSON.stringify(snapshot), ...times })
      .execute();
    await forgetResource(db, "mailbox", id);
    await enqueue(db, "mailbox.purge", { mailbox_id: id }, times.expires_at);
    return {};
  },
});

const restorableIn = (db: Db, accountId: string) =>
  db
    .selectFrom("deleted_mailboxes")
    .where("account_id", "=", accountId)
    .where("expires_at", ">", now());

interface Restorable {
  readonly deleted: Row<"deleted_mailboxes">;
  readonly domain: Resources["domain"];
}

/** The check is on the domain that now has the mailbox's name in the same account. */
const onDeleted: Access<Restorable> = {
  ...on("mailbox", "mailbox", "mailbox.create"),
  async check({ input, db, guard }) {
    const accountId = String(input.account_id);
    const key = String(input.mailbox);
    const deleted = await restorableIn(db, accountId)
      .selectAll()
      .where(key.includes("@") ? "address" : "id", "=", key)
      .orderBy("created_at", "desc")
      .executeTakeFirst();
    if (!deleted) throw notFound("deleted mailbox");

    const [, name] = splitAddress(deleted.address);
    const domain = { type: "domain", key: name, accountId } as const;
    if (await guard.find(domain)) {
      return { deleted, domain: await guard.require(domain, "mailbox.create") };
    }
    if (!(await guard.find({ type: "account", key: accountId }))) throw notFound("deleted mailbox");
    throw new ApiError("conflict", `Its domain was deleted too. Add ${name} again first.`);
  },
};

const restore = command({
  name: "mailboxes.restore",
  summary: "Bring back a deleted mailbox, with its mail, password and aliases.",
  notes:
    "By address, the one deleted last comes back. An alias that has been taken since is left out, " +
    "and grants on the mailbox do not return.",
  route: "POST /v1/public/accounts/{account_id}/mailboxes/{mailbox}/restore",
  access: onDeleted,
  input: OneMailbox,
  output: Mailbox,
  example: { arguments: oneMailbox, after: ["mailboxes.delete"] },
  async run(context) {
    const { db, target } = context;
    const { mailbox, aliases }: Snapshot = JSON.parse(target.deleted.snapshot);
    await requireFree(db, mailbox.account_id, mailbox.address);
    await db.deleteFrom("deleted_mailboxes").where("id", "=", mailbox.id).execute();
    await insertMailboxes(db, [{ ...mailbox, domain_id: target.domain.id, updated_at: now() }]);
    await restoreAliases(context, { mailbox, aliases });
    return readMailbox(db, mailbox.id);
  },
});

async function restoreAliases(
  { db, guard }: Pick<Asking, "db" | "guard">,
  { mailbox, aliases }: Snapshot,
): Promise<void> {
  const accountId = mailbox.account_id;
  const addresses = aliases.map(({ alias }) => alias);
  const inUse = await addressesInUse(db, accountId, addresses);
  for (const { alias, is_catch_all } of aliases) {
    const [, key] = splitAddress(alias);
    const domain = await guard.find({ type: "domain", key, accountId }, "mailbox.create");
    if (!domain || inUse.has(alias) || (is_catch_all && (await catchAllOf(db, domain.id))))
      continue;
    await db
      .insertInto("addresses")
      .values(newAlias(mailbox, domain.id, alias, is_catch_all))
      .execute();
  }
}

const DeletedMailbox = z
  .strictObject({
    id: z.string().describe("The mailbox's UUID"),
    primary_email: z.string().describe("The address that it had"),
    deleted_at: Time.describe("When it was deleted"),
    restorable_until: Time.describe("When its mail is purged"),
  })
  .meta({ title: "DeletedMailbox" });

const listDeleted = query({
  name: "mailboxes.list_deleted",
  summary: "List the deleted mailboxes that can still be restored, newest first.",
  route: "GET /v1/public/accounts/{account_id}/mailboxes/deleted",
  access: somewhereIn("mailbox.view"),
  input: z.strictObject({ account_id: AccountId, ...pageArguments }),
  output: pageSchema(DeletedMailbox),
  example: { arguments: { account_id: "<account_id>" }, after: ["mailboxes.delete"] },
  async run(context) {
    const { db, input, guard, target: seesAll } = context;
    let from = restorableIn(db, input.account_id);
    if (!seesAll) {
      const visible = await guard.visibleIn(input.account_id, "domain", "mailbox.view");
      from = from.where(sql<boolean>`exists (
        select 1 from domains where ${visible} and deleted_mailboxes.address like '%@' || name)`);
    }
    return pageOf(context, {
      table: "deleted_mailboxes",
      from,
      newestFirst: true,
      select: (rows) => rows.select(["id", "address", "created_at", "expires_at"]),
      present: (rows) =>
        rows.map((row) => ({
          id: row.id,
          primary_email: row.address,
          deleted_at: row.created_at,
          restorable_until: row.expires_at,
        })),
    });
  },
});

export const deletedMailboxFunctions = [remove, restore, listDeleted];
