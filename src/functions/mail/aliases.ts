import { z } from "zod";
import { permissionDenied } from "../../access/guard.ts";
import type { Resources } from "../../access/resources.ts";
import { on } from "../../catalog/access-rules.ts";
import { type Context, command, query } from "../../catalog/declare.ts";
import { Empty } from "../../catalog/fields.ts";
import { count, pageArguments, pageOf, pageSchema } from "../../catalog/paging.ts";
import type { Db } from "../../catalog/rows.ts";
import { invalidArgument, notFound } from "../../errors/api-error.ts";
import {
  catchAllOf,
  catchAllTaken,
  isWildcard,
  MOST_ALIASES,
  newAlias,
  requireFree,
  tooManyAliases,
} from "./address-book.ts";
import { AliasAddress } from "./fields.ts";
import { Alias, changeMailbox, OneMailbox, oneMailbox, splitAddress } from "./mailbox-rows.ts";

const OneAlias = OneMailbox.extend({ alias: AliasAddress.describe("The full address") });

const oneAlias = { ...oneMailbox, alias: "sales@<domain>" };

const aliasesOf = (db: Db, mailboxId: string) =>
  db.selectFrom("addresses").where("mailbox_id", "=", mailboxId).where("is_alias", "=", 1);

const create = command({
  name: "mailboxes.aliases.create",
  summary: "Give a mailbox another address, which receives, sends and serves as a login name.",
  notes:
    "It can be in any domain of the account. A catch-all also takes mail for the domain's unknown " +
    "addresses; *@domain is one with no address of its own. A catch-all, an address with a +, one " +
    "that forwarding points to, or one in another domain takes alias.manage on that domain.",
  route: "POST /v1/public/accounts/{account_id}/mailboxes/{mailbox}/aliases",
  access: on("mailbox", "mailbox", "alias.manage"),
  input: OneAlias.extend({
    is_catch_all: z.boolean().optional().describe("Whether it takes the unknown addresses too"),
  }),
  output: Alias,
  example: { arguments: oneAlias },
  async run(context) {
    const { db, input, target: mailbox } = context;
    const { alias, is_catch_all = isWildcard(alias) } = input;
    if (isWildcard(alias) && !is_catch_all) {
      throw invalidArgument("is_catch_all", "must be true for an alias that starts with *@");
    }
    const domainId = await domainFor(context, alias, is_catch_all);
    await requireFree(db, mailbox.account_id, alias);
    if (is_catch_all && (await catchAllOf(db, domainId))) throw catchAllTaken();
    if ((await count(aliasesOf(db, mailbox.id))) >= MOST_ALIASES) throw tooManyAliases();

    await db
      .insertInto("addresses")
      .values(newAlias(mailbox, domainId, alias, is_catch_all))
      .execute();
    await changeMailbox(db, mailbox.id);
    return { alias, is_catch_all };
  },
});

/**
 * A catch-all, `bob+news`, or a free address that forwarding points to would draw in mail meant for
 * others, so it takes the whole domain.
 */
async function domainFor(
  { db, guard, target: mailbox }: Context<unknown, Resources["mailbox"]>,
  alias: string,
  isCatchAll: boolean,
): Promise<string> {
  const [localPart, name] = splitAddress(alias);
  const domain = { type: "domain", key: name, accountId: mailbox.account_id } as const;
  if (!mailbox.address.endsWith(`@${name}`))
    return (await guard.require(domain, "alias.manage")).id;

  if (await guard.find(domain, "alias.manage")) return mailbox.domain_id;
  if (
    isCatchAll ||
    localPart.includes("+") ||
    (await isForwardedTo(db, mailbox.account_id, alias))
  ) {
    throw permissionDenied("alias.manage", "domain");
  }
  return mailbox.domain_id;
}

async function isForwardedTo(db: Db, accountId: string, address: string): Promise<boolean> {
  const rules = await db
    .selectFrom("forwarding")
    .select("target")
    .where("account_id", "=", accountId)
    .execute();
  return rules.some(({ target }) => target.toLowerCase().replace(/\+.*@/, "@") === address);
}

const list = query({
  name: "mailboxes.aliases.list",
  summary: "List a mailbox's aliases.",
  route: "GET /v1/public/accounts/{account_id}/mailboxes/{mailbox}/aliases",
  access: on("mailbox", "mailbox", "mailbox.view"),
  input: OneMailbox.extend(pageArguments),
  output: pageSchema(Alias),
  example: { arguments: oneMailbox, after: ["mailboxes.aliases.create"] },
  run: (context) =>
    pageOf(context, {
      table: "addresses",
      from: aliasesOf(context.db, context.target.id),
      select: (rows) => rows.selectAll(),
      present: (rows) =>
        rows.map((row) => ({ alias: row.address, is_catch_all: row.is_catch_all === 1 })),
    }),
});

const remove = command({
  name: "mailboxes.aliases.delete",
  summary: "Take an alias away from a mailbox.",
  route: "DELETE /v1/public/accounts/{account_id}/mailboxes/{mailbox}/aliases/{alias}",
  access: on("mailbox", "mailbox", "alias.manage"),
  input: OneAlias,
  output: Empty,
  example: { arguments: oneAlias, after: ["mailboxes.aliases.create"] },
  destroys: () => 1,
  async run({ db, input, target: mailbox }) {
    const { numDeletedRows } = await db
      .deleteFrom("addresses")
      .where("mailbox_id", "=", mailbox.id)
      .where("is_alias", "=", 1)
      .where("address", "=", input.alias)
      .executeTakeFirstOrThrow();
    if (!numDeletedRows) throw notFound("alias");
    await changeMailbox(db, mailbox.id);
    return {};
  },
});

export const aliasFunctions = [create, list, remove];
