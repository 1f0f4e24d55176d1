import { domainToUnicode } from "node:url";
import type { z } from "zod";
import type { Db, Row } from "../../catalog/rows.ts";
import type { Services } from "../../catalog/runtime.ts";
import { type ExpectedRecord, expectedRecords } from "../../mail/dns/records.ts";
import { nameKey } from "../names.ts";
import { publishedKeys } from "./dkim-keys.ts";
import type { DnsRecord, Domain, Tag } from "./shapes.ts";

export type DomainRow = Row<"domains">;

/** The part of a call's context that reading a domain takes. */
export interface Reading {
  readonly db: Db;
  readonly services: Services;
}

export function displayedAs(
  name: string,
  display_name = domainToUnicode(name),
): Pick<DomainRow, "display_name" | "search_key"> {
  const spellings = new Set([name, domainToUnicode(name), display_name]);
  return { display_name, search_key: nameKey([...spellings].join("\n")) };
}

export async function recordsFor(
  { db, services }: Reading,
  domain: DomainRow,
): Promise<ExpectedRecord[]> {
  return expectedRecords(domain, await publishedKeys(db, [domain.id]), services.mailHost);
}

export function presentRecord(record: ExpectedRecord): z.input<typeof DnsRecord> {
  const { id, name, type, value, ttl, priority } = record;
  return { id, name, type, value, ttl, ...(priority && { priority }), is_system_managed: true };
}

export function presentTag(row: Row<"tags">): z.input<typeof Tag> {
  const { id, name, color_hex, description, created_at, updated_at } = row;
  return { id, name, color_hex, description, created_at, updated_at };
}

export async function presentDomain(
  reading: Reading,
  domain: DomainRow,
): Promise<z.input<typeof Domain>> {
  return (await presenterFor(reading, [domain.id]))(domain);
}

export async function presentDomains(
  reading: Reading,
  domains: readonly DomainRow[],
): Promise<z.input<typeof Domain>[]> {
  if (domains.length === 0) return [];
  const ids = domains.map((domain) => domain.id);
  return domains.map(await presenterFor(reading, ids));
}

/** Three queries, however many domains there are. */
async function presenterFor(
  { db, services }: Reading,
  ids: readonly string[],
): Promise<(domain: DomainRow) => z.input<typeof Domain>> {
  const keys = byDomain(await publishedKeys(db, ids));
  const tags = byDomain(
    await db
      .selectFrom("domain_tags")
      .innerJoin("tags", "tags.id", "domain_tags.tag_id")
      .selectAll("tags")
      .select("domain_id")
      .where("domain_id", "in", ids)
      .orderBy("tags.id")
      .execute(),
  );
  const passedChecks = byDomain(
    await db
      .selectFrom("domain_checks")
      .select("domain_id")
      .where("domain_id", "in", ids)
      .where("can_send", "=", 1)
      .execute(),
  );

  return (domain) => ({
    id: domain.id,
    name: domain.name,
    display_name: domain.display_name,
    status: domain.status,
    workspace_id: domain.workspace_id,
    outbound_routing_ready: domain.status === "active" && passedChecks.has(domain.id),
    dns_records: expectedRecords(domain, keys.get(domain.id) ?? [], services.mailHost).map(
      presentRecord,
    ),
    tags: (tags.get(domain.id) ?? []).map(presentTag),
    created_at: domain.created_at,
    updated_at: domain.updated_at,
  });
}

function byDomain<Item extends { domain_id: string }>(items: Item[]): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const group = groups.get(item.domain_id);
    if (group) group.push(item);
    else groups.set(item.domain_id, [item]);
  }
  return groups;
}
