import { z } from "zod";
import { AccountId, Time } from "../../catalog/fields.ts";
import { PURPOSES } from "../../mail/dns/records.ts";
import { STATUSES } from "../../mail/dns/verdict.ts";
import { DomainReference } from "../mail/fields.ts";

/** The arguments that name one domain, and their example. */
export const oneDomain = { account_id: AccountId, domain: DomainReference };
export const exampleDomain = { account_id: "<account_id>", domain: "<domain>" };

export const Tag = z
  .strictObject({
    id: z.string().describe("The tag's UUID"),
    name: z.string().describe("The name that people see"),
    color_hex: z.string().nullable().describe("Its colour, such as #2F855A"),
    description: z.string().nullable().describe("What it is for"),
    created_at: Time.describe("When it was added"),
    updated_at: Time.describe("When it last changed"),
  })
  .meta({ title: "Tag" });

export const DnsRecord = z
  .strictObject({
    id: z.int().describe("Identifies the record within its domain"),
    name: z.string().describe("The full name, without a final dot"),
    type: z.enum(["TXT", "MX"]).describe("The record's type"),
    value: z.string().describe("The whole value, unquoted"),
    ttl: z.int().describe("A suggested time to live, in seconds"),
    priority: z.int().optional().describe("An MX record's priority"),
    is_system_managed: z.boolean().describe("True: the server sets the value, and you publish it"),
  })
  .meta({ title: "DnsRecord" });

export const Domain = z
  .strictObject({
    id: z.string().describe("The domain's UUID"),
    name: z.string().describe("Lower-case ASCII (punycode)"),
    display_name: z.string().describe("The name that people see, at first the Unicode spelling"),
    status: z.string().describe("pending until the ownership record is seen in DNS, then active"),
    workspace_id: z.string().describe("The workspace that holds it"),
    outbound_routing_ready: z
      .boolean()
      .describe("Whether it is active, with its SPF and signing DKIM records right when last seen"),
    dns_records: z.array(DnsRecord).describe("The records to publish"),
    tags: z.array(Tag).describe("Its tags"),
    created_at: Time.describe("When it was added"),
    updated_at: Time.describe("When it last changed"),
  })
  .meta({ title: "Domain" });

export const RecordCheck = z
  .strictObject({
    name: DnsRecord.shape.name,
    type: DnsRecord.shape.type,
    purpose: z.enum(PURPOSES).describe("What the record is for"),
    status: z.enum(STATUSES).describe("How it compares; unknown when DNS gave no answer"),
    expected: z.string().describe("The value that domains.dns.list gives"),
    observed: z.array(z.string()).describe("The records of this kind that DNS holds"),
    fix: z.string().nullable().describe("What to do, unless it is ok"),
  })
  .meta({ title: "RecordCheck" });
