import { z } from "zod";
import { on } from "../../catalog/access-rules.ts";
import { query } from "../../catalog/declare.ts";
import { Time } from "../../catalog/fields.ts";
import { exampleDomain, oneDomain, RecordCheck } from "./shapes.ts";

export const lastCheck = query({
  name: "domains.dns.last_check",
  summary: "Read what the last DNS check of a domain saw, without asking DNS again.",
  route: "GET /v1/public/accounts/{account_id}/domains/{domain}/dns/check",
  access: on("domain", "domain", "domain.view"),
  input: z.strictObject(oneDomain),
  output: z
    .strictObject({
      checked_at: Time.nullable().describe("When DNS last answered, if it ever has"),
      records: z.array(RecordCheck).describe("The records that it has answered about"),
    })
    .meta({ title: "LastDnsCheck" }),
  example: { arguments: exampleDomain, after: ["domains.dns.check"] },
  async run({ db, target: domain }) {
    const last = await db
      .selectFrom("domain_checks")
      .select(["checked_at", "findings"])
      .where("domain_id", "=", domain.id)
      .executeTakeFirst();
    return { checked_at: last?.checked_at ?? null, records: JSON.parse(last?.findings ?? "[]") };
  },
});
