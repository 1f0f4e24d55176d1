import { z } from "zod";
import { on } from "../../catalog/access-rules.ts";
import { query } from "../../catalog/declare.ts";
import { Time } from "../../catalog/fields.ts";
import { recordsFor } from "./domain-rows.ts";
import { exampleDomain, oneDomain, RecordCheck } from "./shapes.ts";

type Finding = z.input<typeof RecordCheck>;

export const lastCheck = query({
  name: "domains.dns.last_check",
  summary: "Read what the last DNS check of a domain saw, without asking DNS again.",
  notes: "A record that DNS has not yet answered about is unknown.",
  route: "GET /v1/public/accounts/{account_id}/domains/{domain}/dns/check",
  access: on("domain", "domain", "domain.view"),
  input: z.strictObject(oneDomain),
  output: z
    .strictObject({
      checked_at: Time.nullable().describe("When DNS last answered, if it ever has"),
      records: z.array(RecordCheck).describe("One entry for each record of domains.dns.list"),
    })
    .meta({ title: "LastDnsCheck" }),
  example: { arguments: exampleDomain },
  async run(context) {
    const last = await context.db
      .selectFrom("domain_checks")
      .select(["checked_at", "findings"])
      .where("domain_id", "=", context.target.id)
      .executeTakeFirst();
    const seen: Finding[] = JSON.parse(last?.findings ?? "[]");
    const records = (await recordsFor(context, context.target)).map(
      ({ name, type, purpose, value: expected }): Finding =>
        seen.find((finding) => finding.name === name && finding.expected === expected) ?? {
          name,
          type,
          purpose,
          status: "unknown",
          expected,
          observed: [],
          fix: null,
        },
    );
    return { checked_at: last?.checked_at ?? null, records };
  },
});
