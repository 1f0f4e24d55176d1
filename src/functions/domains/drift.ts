import { sql } from "kysely";
import { z } from "zod";
import type { Condition } from "../../access/visibility.ts";
import { type Access, across, within } from "../../catalog/access-rules.ts";
import { query } from "../../catalog/declare.ts";
import { Id, StatusFilter, Time } from "../../catalog/fields.ts";
import { pageArguments, pageOf, pageSchema } from "../../catalog/paging.ts";
import type { Finding } from "../../mail/dns/check.ts";
import { Domain, RecordCheck } from "./shapes.ts";

const DriftedDomain = Domain.pick({ id: true, name: true, status: true, workspace_id: true })
  .extend({
    account_id: z.string().describe("The account that holds it"),
    checked_at: Time.describe("When DNS last answered"),
    records: z.array(RecordCheck).describe("The records that are missing or wrong"),
  })
  .meta({ title: "DriftedDomain" });

const everywhere = across("domain", "domain.view");
const inAccount = within("domain", "domain.view");
const inAccountOrEverywhere: Access<Condition> = {
  ...inAccount,
  check: (asking) => (asking.input.account_id ? inAccount : everywhere).check(asking),
};

const drift = query({
  name: "domains.dns.drift",
  summary: "List the domains whose last DNS check failed, and what to fix.",
  notes:
    "It asks DNS nothing: it reads what the last check, by a caller or in the background, saw.",
  route: "GET /v1/public/dns-drift",
  access: inAccountOrEverywhere,
  input: z.strictObject({
    account_id: Id.optional().describe("Only this account's domains; by default all that you see"),
    status: StatusFilter.optional().describe("Only domains with this status: pending or active"),
    ...pageArguments,
  }),
  output: pageSchema(DriftedDomain),
  example: { arguments: { account_id: "<account_id>" } },
  run(context) {
    const { db, input, target: visible } = context;
    let from = db
      .selectFrom("domains")
      .where(visible)
      .where(sql<boolean>`domains.id in (select domain_id from domain_checks where failed = 1)`);
    if (input.status !== undefined) from = from.where(sql<boolean>`status = ${input.status}`);
    return pageOf(context, {
      table: "domains",
      from,
      select: (domains) =>
        domains
          .innerJoin("domain_checks", "domain_checks.domain_id", "domains.id")
          .select(["id", "name", "status", "workspace_id", "account_id", "checked_at"])
          .select(["created_at", "findings"]),
      present: (rows) =>
        rows.map(({ created_at: _, findings, ...domain }) => {
          const all: Finding[] = JSON.parse(findings);
          return { ...domain, records: all.filter((finding) => finding.status !== "ok") };
        }),
    });
  },
});

export const driftFunctions = [drift];
