import type { Services } from "../../catalog/runtime.ts";
import { recordsFor } from "../../functions/domains/domain-rows.ts";
import { activate, recordObservation } from "../../functions/domains/observations.ts";
import { checkRecords } from "../../mail/dns/check.ts";
import type { Dns } from "../../mail/dns/lookups.ts";
import type { ExpectedRecord } from "../../mail/dns/records.ts";
import type { Db } from "../../store/schema.ts";
import { now } from "../../store/stamps.ts";

type Records = readonly ExpectedRecord[];

/** What a sample customer has published, given what it was asked to. */
const ZONES = {
  healthy: (records: Records) => records,
  "DKIM removed": (records: Records) => records.filter(({ purpose }) => purpose !== "dkim"),
  "DKIM cut short": (records: Records) =>
    records.map((record) => ({ ...record, value: record.value.slice(0, 255) })),
  "two DMARC records": (records: Records) =>
    records.flatMap((record) =>
      record.purpose === "dmarc" ? [record, { ...record, value: "v=DMARC1; p=reject" }] : record,
    ),
};

export type SampleZone = keyof typeof ZONES | "unpublished";

/** Runs the real check against a zone in memory, and ends the domain's background checks. */
export async function checkAgainstSampleDns(
  db: Db,
  services: Services,
  domainId: string,
  zone: SampleZone,
): Promise<void> {
  const domain = await db
    .updateTable("domains")
    .set({ check_due_at: null })
    .where("id", "=", domainId)
    .returningAll()
    .executeTakeFirstOrThrow();
  if (zone === "unpublished") return;

  const records = await recordsFor({ db, services }, domain);
  const findings = await checkRecords(dnsHolding(ZONES[zone](records)), records);
  await recordObservation({ db, services }, domain, { domainId, beganAt: now(), findings });
  await activate(db, domain);
}

function dnsHolding(records: Records): Dns {
  const at = (name: string, type: string) =>
    records.filter((record) => record.name === name && record.type === type);
  return {
    resolve: async () => [] as never,
    resolveTxt: async (name) => at(name, "TXT").map(({ value }) => [value]),
    resolveMx: async (name) =>
      at(name, "MX").map(({ value, priority = 0 }) => ({ exchange: value, priority })),
  };
}
