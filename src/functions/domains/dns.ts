import { z } from "zod";
import { on } from "../../catalog/access-rules.ts";
import { command, query } from "../../catalog/declare.ts";
import { ApiError } from "../../errors/api-error.ts";
import { zoneFile } from "../../mail/dns/zone-file.ts";
import { presentDomain, presentRecord, recordsFor } from "./domain-rows.ts";
import { activate, observe, provesOwnership, recordObservation } from "./observations.ts";
import { DnsRecord, Domain, exampleDomain, oneDomain, RecordCheck } from "./shapes.ts";

const NO_MAIL_HOST =
  "MX and SPF are left out, since the server was started without --mail-host and has no name for them to point to.";
const TAKEN = "Another account has verified this domain first.";
const TAKEN_HINT = "It must be deleted there before it can be verified here. Ask the operator.";

const aboutOneDomain = { input: z.strictObject(oneDomain), example: { arguments: exampleDomain } };

const verify = command({
  name: "domains.verify",
  summary: "Look for the ownership record in DNS, and make the domain active if it is there.",
  notes:
    "Read status in the result. While it is pending the record was not seen: domains.dns.check " +
    "says why. If another account has verified the name first, this is a conflict.",
  route: "POST /v1/public/accounts/{account_id}/domains/{domain}/verify",
  access: on("domain", "domain", "domain.manage"),
  ...aboutOneDomain,
  output: Domain,
  queriesDns: true,
  prepare: (context) => observe(context, context.target),
  async run(context) {
    const { db, target, prepared: seen } = context;
    const domain = provesOwnership(seen, target) ? await activate(db, target) : target;
    if (!domain) throw new ApiError("conflict", TAKEN, { hint: TAKEN_HINT });
    await recordObservation(context, domain, seen);
    return presentDomain(context, domain);
  },
});

const list = query({
  name: "domains.dns.list",
  summary: "List the DNS records to publish: ownership, MX, SPF, DKIM and DMARC.",
  notes: "MX and SPF are listed only when the server has a --mail-host.",
  route: "GET /v1/public/accounts/{account_id}/domains/{domain}/dns",
  access: on("domain", "domain", "domain.view"),
  ...aboutOneDomain,
  output: z.array(DnsRecord),
  run: async (context) => (await recordsFor(context, context.target)).map(presentRecord),
});

const zone = query({
  name: "domains.dns.zone_file",
  summary: "Give the same records as zone file lines, to import at a DNS provider.",
  route: "GET /v1/public/accounts/{account_id}/domains/{domain}/dns/zone-file",
  access: on("domain", "domain", "domain.view"),
  ...aboutOneDomain,
  output: z
    .strictObject({ zone_file: z.string().describe("One record a line, with full names") })
    .meta({ title: "ZoneFile" }),
  run: async (context) => ({ zone_file: zoneFile(await recordsFor(context, context.target)) }),
});

const check = command({
  name: "domains.dns.check",
  summary: "Compare a domain's DNS with what it should hold, and say how to fix each difference.",
  notes:
    "The outcome is kept for domains.dns.drift, and a staged DKIM key that is seen starts " +
    "signing. For a caller with domain.manage it also verifies. No answer changes nothing.",
  route: "POST /v1/public/accounts/{account_id}/domains/{domain}/dns/check",
  access: on("domain", "domain", "domain.view"),
  ...aboutOneDomain,
  output: z
    .strictObject({
      ok: z.boolean().describe("Whether every record is ok"),
      records: z.array(RecordCheck).describe("One entry for each record of domains.dns.list"),
      notes: z.array(z.string()).describe("What else stands in the way of mail"),
    })
    .meta({ title: "DnsCheck" }),
  queriesDns: true,
  prepare: (context) => observe(context, context.target),
  async run(context) {
    const { db, guard, services, target: domain, prepared: seen } = context;
    const notes = services.mailHost ? [] : [NO_MAIL_HOST];
    const verifies =
      provesOwnership(seen, domain) &&
      (await guard.find({ type: "domain", key: domain.id }, "domain.manage"));
    if (verifies && !(await activate(db, domain))) notes.push(`${TAKEN} ${TAKEN_HINT}`);
    await recordObservation(context, domain, seen);
    const ok = seen.findings.every((finding) => finding.status === "ok");
    return { ok, records: seen.findings, notes };
  },
});

export const dnsFunctions = [verify, list, zone, check];
