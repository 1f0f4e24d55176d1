import { z } from "zod";
import { on } from "../../catalog/access-rules.ts";
import { command } from "../../catalog/declare.ts";
import { scheduleCheck } from "./background-checks.ts";
import { insertKey, makeKey, publishedKeys } from "./dkim-keys.ts";
import { presentDomain } from "./domain-rows.ts";
import { Domain, exampleDomain, oneDomain } from "./shapes.ts";

const rotate = command({
  name: "domains.dkim.rotate",
  summary: "Stage a new DKIM key, which starts signing once a check sees it in DNS.",
  notes:
    "Publish the new record in dns_records beside the old one, then call domains.dns.check. The " +
    "old record leaves the list a week after the switch. While a key is staged, this changes nothing.",
  route: "POST /v1/public/accounts/{account_id}/domains/{domain}/dkim/rotate",
  access: on("domain", "domain", "dkim.manage"),
  input: z.strictObject(oneDomain),
  output: Domain,
  example: { arguments: exampleDomain },
  prepare: makeKey,
  async run(context) {
    const { db, target: domain, prepared: key } = context;
    const newest = (await publishedKeys(db, [domain.id])).at(-1);
    if (newest?.state !== "staged") {
      const serial = (newest?.serial ?? 0) + 1;
      await insertKey(db, { ...key, domain_id: domain.id, serial, state: "staged" });
      if (domain.check_due_at) await scheduleCheck(context, domain.id);
    }
    return presentDomain(context, domain);
  },
});

export const dkimFunctions = [rotate];
