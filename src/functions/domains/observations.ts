import { sql } from "kysely";
import { type Db, lock, now } from "../../catalog/rows.ts";
import { checkRecords, type Finding } from "../../mail/dns/check.ts";
import type { ExpectedRecord } from "../../mail/dns/records.ts";
import { switchToStagedKey } from "./dkim-keys.ts";
import { type DomainRow, type Reading, recordsFor } from "./domain-rows.ts";

/** What DNS showed of one domain. */
export interface Observation {
  readonly domainId: string;
  readonly beganAt: string;
  readonly findings: Finding[];
}

export type Change = "drifted" | "recovered" | "dkim_switched";

/** Slow, so it runs outside any transaction. */
export async function observe(reading: Reading, domain: DomainRow): Promise<Observation> {
  const beganAt = now();
  const findings = await checkRecords(reading.services.dns, await recordsFor(reading, domain));
  return { domainId: domain.id, beganAt, findings };
}

/** A name may have been deleted and claimed anew while DNS was answering. */
export function provesOwnership({ domainId, findings }: Observation, domain: DomainRow): boolean {
  const isProof = ({ purpose, status }: Finding) => purpose === "ownership" && status === "ok";
  return domainId === domain.id && findings.some(isProof);
}

/** The domain as active, or nothing if another account has verified its name first. */
export async function activate(db: Db, domain: DomainRow): Promise<DomainRow | undefined> {
  if (domain.status === "active") return domain;
  await lock(db, `domain ${domain.name}`);
  const winner = await db
    .selectFrom("domains")
    .select("id")
    .where("name", "=", domain.name)
    .where("status", "=", sql.lit("active"))
    .executeTakeFirst();
  if (winner) return undefined;
  const changes = { status: "active", updated_at: now() } as const;
  await db.updateTable("domains").set(changes).where("id", "=", domain.id).execute();
  return { ...domain, ...changes };
}

/**
 * Stores what was seen, and starts signing with a staged key that DNS shows. A record that got no
 * answer keeps its last finding, so a time-out changes nothing. Takes the account's lock as held.
 */
export async function recordObservation(
  reading: Reading,
  domain: DomainRow,
  { domainId, beganAt, findings: seen }: Observation,
): Promise<Change[]> {
  const { db } = reading;
  const answered = seen.filter((finding) => finding.status !== "unknown");
  const last = await db
    .selectFrom("domain_checks")
    .selectAll()
    .where("domain_id", "=", domain.id)
    .executeTakeFirst();
  const isStale = domainId !== domain.id || (last && last.checked_at > beganAt);
  if (answered.length === 0 || isStale) return [];

  const records = await recordsFor(reading, domain);
  const known: Finding[] = [...answered, ...JSON.parse(last?.findings ?? "[]")];
  const findingFor = (record: ExpectedRecord) =>
    known.find(({ name, purpose }) => name === record.name && purpose === record.purpose);
  const isRight = (record: ExpectedRecord) => findingFor(record)?.status === "ok";

  const switches = records.some((record) => hasKey(record, "staged") && isRight(record));
  if (switches) await switchToStagedKey(db, domain.id);
  const vouchesForMail = (record: ExpectedRecord) =>
    record.purpose === "spf" || hasKey(record, switches ? "staged" : "signing");

  const findings = records.flatMap((record) => findingFor(record) ?? []);
  const check = {
    checked_at: beganAt,
    findings: JSON.stringify(findings),
    failed: findings.some((finding) => finding.status !== "ok") ? 1 : 0,
    can_send: records.filter(vouchesForMail).every(isRight) ? 1 : 0,
  } as const;
  await db
    .insertInto("domain_checks")
    .values({ domain_id: domain.id, ...check })
    .onConflict((conflict) => conflict.column("domain_id").doUpdateSet(check))
    .execute();

  const changes: Change[] = switches ? ["dkim_switched"] : [];
  if (last && last.failed !== check.failed) changes.push(check.failed ? "drifted" : "recovered");
  return changes;
}

function hasKey(record: ExpectedRecord, state: "staged" | "signing"): boolean {
  return record.purpose === "dkim" && record.key.state === state;
}
