import { randomBytes } from "node:crypto";
import { sql } from "kysely";
import { getDomain } from "tldts";
import { z } from "zod";
import { on, within } from "../../catalog/access-rules.ts";
import { command, query } from "../../catalog/declare.ts";
import { AccountId, Empty, Id, Name, StatusFilter } from "../../catalog/fields.ts";
import { pageArguments, pageOf, pageSchema } from "../../catalog/paging.ts";
import { now, stamps } from "../../catalog/rows.ts";
import { ApiError } from "../../errors/api-error.ts";
import { LONGEST_PREFIX } from "../../mail/dns/records.ts";
import { normaliseDomain } from "../../mail/names.ts";
import { DomainName } from "../mail/fields.ts";
import { attachedTo, forgetResource } from "../mail/scopes.ts";
import { contains } from "../names.ts";
import { requireEmpty } from "../require-empty.ts";
import { scheduleCheck } from "./background-checks.ts";
import { insertKey, makeKey } from "./dkim-keys.ts";
import { type DomainRow, displayedAs, presentDomain, presentDomains } from "./domain-rows.ts";
import { requireMovable } from "./moves.ts";
import { addingToWorkspace } from "./placement.ts";
import { Domain, exampleDomain, oneDomain } from "./shapes.ts";

const LONGEST_NAME = 253 - LONGEST_PREFIX;

const ClaimableName = DomainName.refine(
  (name) => getDomain(name, { allowPrivateDomains: true }) !== null,
  "is a public suffix, which nobody can claim",
).refine(
  (name) => name.length <= LONGEST_NAME,
  `must be at most ${LONGEST_NAME} characters, to leave room for the names of its records`,
);

const add = command({
  name: "domains.add",
  summary: "Claim a domain, and get the DNS records to publish for it.",
  notes:
    "It is pending until its ownership record is seen in DNS: publish dns_records, then call " +
    "domains.verify. A pending claim reserves nothing, and the first account to verify wins.",
  route: "POST /v1/public/accounts/{account_id}/domains",
  access: addingToWorkspace,
  input: z.strictObject({
    account_id: AccountId,
    domain: ClaimableName.describe("The domain's name, in Unicode or punycode"),
    workspace_id: Id.optional().describe("The workspace to hold it; by default the default one"),
  }),
  output: Domain,
  example: {
    arguments: { ...exampleDomain, domain: "<customer>.example", workspace_id: "<workspace_id>" },
    gives: { domain: "name", domain_id: "id" },
  },
  prepare: makeKey,
  async run(context) {
    const { db, input, target: workspace, prepared: key } = context;
    const domain: DomainRow = {
      ...stamps(),
      account_id: workspace.account_id,
      workspace_id: workspace.id,
      name: input.domain,
      ...displayedAs(input.domain),
      status: "pending",
      ownership_token: randomBytes(16).toString("hex"),
      check_due_at: null,
    };
    const added = await db
      .insertInto("domains")
      .values(domain)
      .onConflict((conflict) => conflict.columns(["account_id", "name"]).doNothing())
      .returning("id")
      .executeTakeFirst();
    if (!added) throw new ApiError("conflict", `The account already has ${domain.name}.`);
    await insertKey(db, { ...key, domain_id: domain.id, serial: 1, state: "signing" });
    await scheduleCheck(context, domain.id);
    return presentDomain(context, domain);
  },
});

const get = query({
  name: "domains.get",
  summary: "Read one domain.",
  route: "GET /v1/public/accounts/{account_id}/domains/{domain}",
  access: on("domain", "domain", "domain.view"),
  input: z.strictObject(oneDomain),
  output: Domain,
  example: { arguments: exampleDomain },
  run: (context) => presentDomain(context, context.target),
});

const list = query({
  name: "domains.list",
  summary: "List an account's domains, oldest first.",
  notes:
    "Each domain carries its DNS records, so only about 15 fit in a reply over MCP. In a program, " +
    "return just the fields that you need.",
  route: "GET /v1/public/accounts/{account_id}/domains",
  access: within("domain", "domain.view"),
  input: z.strictObject({
    account_id: AccountId,
    workspace_id: Id.optional().describe("Only this workspace's domains"),
    ...pageArguments,
    search: z.string().trim().max(253).optional().describe("Part of a name, in either spelling"),
    status: StatusFilter.optional().describe("Only domains with this status: pending or active"),
    tag_id: Id.optional().describe("Only domains with this tag"),
  }),
  output: pageSchema(Domain),
  example: { arguments: { account_id: "<account_id>" }, after: ["domains.add"] },
  run(context) {
    const { db, input, target: visible } = context;
    const { workspace_id, search, status, tag_id } = input;
    let from = db.selectFrom("domains").where(visible);
    if (workspace_id) from = from.where("workspace_id", "=", workspace_id);
    if (status !== undefined) from = from.where(sql<boolean>`status = ${status}`);
    if (search) {
      const matches = contains("search_key", search);
      from = from.where(sql<boolean>`(${matches} or name = ${normaliseDomain(search) ?? ""})`);
    }
    if (tag_id) {
      const tagged = db.selectFrom("domain_tags").select("domain_id").where("tag_id", "=", tag_id);
      from = from.where("id", "in", tagged);
    }
    return pageOf(context, {
      table: "domains",
      from,
      select: (domains) => domains.selectAll(),
      present: (rows) => presentDomains(context, rows),
    });
  },
});

const update = command({
  name: "domains.update",
  summary: "Change a domain's display name, or move it to another workspace.",
  notes:
    "A move also takes workspace.manage on both workspaces, and is refused if it would give you " +
    "a right on the domain that you lack now, or lift a send limit that you cannot.",
  route: "PATCH /v1/public/accounts/{account_id}/domains/{domain}",
  access: on("domain", "domain", "domain.manage"),
  input: z.strictObject({
    ...oneDomain,
    display_name: Name.optional().describe("The new name that people see"),
    workspace_id: Id.optional().describe("The workspace to move it to, with its mailboxes"),
  }),
  output: Domain,
  example: {
    arguments: { ...exampleDomain, display_name: "Shop", workspace_id: "<workspace_id>" },
  },
  async run(context) {
    const { db, input, target: domain } = context;
    const { display_name = domain.display_name, workspace_id = domain.workspace_id } = input;
    const moves = workspace_id !== domain.workspace_id;
    if (!moves && display_name === domain.display_name) return presentDomain(context, domain);

    if (moves) await requireMovable(context, domain, workspace_id);
    const changes = { ...displayedAs(domain.name, display_name), workspace_id, updated_at: now() };
    await db.updateTable("domains").set(changes).where("id", "=", domain.id).execute();
    return presentDomain(context, { ...domain, ...changes });
  },
});

const remove = command({
  name: "domains.delete",
  summary: "Delete a domain that holds nothing, and its DKIM keys.",
  route: "DELETE /v1/public/accounts/{account_id}/domains/{domain}",
  access: on("domain", "domain", "domain.delete"),
  input: z.strictObject(oneDomain),
  output: Empty,
  example: { arguments: exampleDomain },
  destroys: () => 1,
  async run({ db, target: { id } }) {
    await requireEmpty("domain", attachedTo(db, "domain", id));
    await forgetResource(db, "domain", id);
    await db.deleteFrom("domains").where("id", "=", id).execute();
    return {};
  },
});

export const domainFunctions = [add, get, list, update, remove];
