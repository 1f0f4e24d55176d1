import { sql } from "kysely";
import { z } from "zod";
import type { Condition } from "../../access/visibility.ts";
import { on, within } from "../../catalog/access-rules.ts";
import { type CatalogFunction, command, query } from "../../catalog/declare.ts";
import { AccountId, Id, StatusFilter } from "../../catalog/fields.ts";
import { pageArguments, pageOf, pageSchema } from "../../catalog/paging.ts";
import { normaliseDomain } from "../../mail/names.ts";
import { contains } from "../names.ts";
import { DomainReference } from "./fields.ts";
import {
  changeMailbox,
  Mailbox,
  type MailboxRow,
  mailboxListing,
  OneMailbox,
  oneMailbox,
  PersonName,
  personColumns,
  readMailbox,
} from "./mailbox-rows.ts";

const get = query({
  name: "mailboxes.get",
  summary: "Read one mailbox.",
  route: "GET /v1/public/accounts/{account_id}/mailboxes/{mailbox}",
  access: on("mailbox", "mailbox", "mailbox.view"),
  input: OneMailbox,
  output: Mailbox,
  example: { arguments: oneMailbox },
  run: ({ db, target }) => readMailbox(db, target.id),
});

const ListInput = z.strictObject({
  account_id: AccountId,
  domain: DomainReference.optional().describe("Only this domain's, by its name or UUID"),
  workspace_id: Id.optional().describe("Only this workspace's"),
  ...pageArguments,
  search: z.string().trim().max(254).optional().describe("Part of an address, alias or name"),
  status: StatusFilter.optional().describe("Only those that are active, or paused"),
});

const list = query({
  name: "mailboxes.list",
  summary: "List or search an account's mailboxes, oldest first.",
  route: "GET /v1/public/accounts/{account_id}/mailboxes",
  access: within("mailbox", "mailbox.view"),
  input: ListInput,
  output: pageSchema(Mailbox),
  example: {
    arguments: { account_id: "<account_id>", domain: "<domain>" },
    after: ["mailboxes.add"],
  },
  run(context) {
    const conditions = [context.target, ...filtersOf(context.input)];
    return pageOf(context, mailboxListing(context.db, sql`${sql.join(conditions, sql` and `)}`));
  },
});

function filtersOf(input: z.output<typeof ListInput>): Condition[] {
  const { account_id, domain, workspace_id, search, status } = input;
  const domains = sql`select id from domains where account_id = ${account_id}`;
  const filters: Condition[] = [];
  if (domain) {
    const column = sql.ref(domain.includes(".") ? "name" : "id");
    filters.push(sql`domain_id = (${domains} and ${column} = ${domain})`);
  }
  if (workspace_id) filters.push(sql`domain_id in (${domains} and workspace_id = ${workspace_id})`);
  if (status !== undefined) filters.push(sql`status = ${status}`);
  if (search) filters.push(matching(account_id, search));
  return filters;
}

function matching(accountId: string, search: string): Condition {
  // Addresses are stored in punycode, so a domain typed in Unicode is looked for in that form.
  const address = search.replace(/[^@]+$/, (domain) => normaliseDomain(domain) ?? domain);
  const domains = sql`select id from domains where account_id = ${accountId}`;
  return sql`(${contains("name_key", search)} or ${contains("address", address)}
    or domain_id in (${domains} and ${contains("search_key", search)}) or id in (
    select mailbox_id from addresses where domain_id in (${domains})
    and is_alias = 1 and ${contains("addresses.address", address)}))`;
}

const update = command({
  name: "mailboxes.update",
  summary: "Change a mailbox's names or quota.",
  route: "PATCH /v1/public/accounts/{account_id}/mailboxes/{mailbox}",
  access: on("mailbox", "mailbox", "mailbox.manage"),
  input: OneMailbox.extend({
    first_name: PersonName.optional().describe("The new first name"),
    last_name: PersonName.optional().describe("The new last name"),
    quota_bytes: z.int().min(1, "must be 1 or more").optional().describe("How much it may store"),
  }),
  output: Mailbox,
  example: { arguments: { ...oneMailbox, quota_bytes: 10 * 1024 ** 3 } },
  async run({ db, input, target: mailbox }) {
    const {
      first_name = mailbox.first_name,
      last_name = mailbox.last_name,
      quota_bytes = mailbox.quota_bytes,
    } = input;
    await changeMailbox(db, mailbox.id, {
      ...personColumns({ first_name, last_name }),
      quota_bytes,
    });
    return readMailbox(db, mailbox.id);
  },
});

function statusSwitch(
  verb: string,
  status: MailboxRow["status"],
  summary: string,
): CatalogFunction {
  return command({
    name: `mailboxes.${verb}`,
    summary,
    route: `POST /v1/public/accounts/{account_id}/mailboxes/{mailbox}/${verb}`,
    access: on("mailbox", "mailbox", "mailbox.manage"),
    input: OneMailbox,
    output: Mailbox,
    example: { arguments: oneMailbox },
    async run({ db, target: mailbox }) {
      if (mailbox.status !== status) await changeMailbox(db, mailbox.id, { status });
      return readMailbox(db, mailbox.id);
    },
  });
}

export const mailboxFunctions = [
  get,
  list,
  update,
  statusSwitch("pause", "paused", "Stop a mailbox logging in and sending. It still receives."),
  statusSwitch("resume", "active", "Let a paused mailbox log in and send again."),
];
