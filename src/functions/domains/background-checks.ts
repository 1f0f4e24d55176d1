import { z } from "zod";
import { recordEvent } from "../../catalog/audit.ts";
import { type Db, enqueue, lockAccount, newId, now, secondsFromNow } from "../../catalog/rows.ts";
import type { Runtime } from "../../catalog/runtime.ts";
import { publishedKeys } from "./dkim-keys.ts";
import type { DomainRow, Reading } from "./domain-rows.ts";
import {
  activate,
  type Change,
  type Observation,
  observe,
  provesOwnership,
  recordObservation,
} from "./observations.ts";

export const DOMAIN_CHECK_JOB = "domain.check";

const SHORTEST_WAIT_SECONDS = 60;
/** Each wait is cut by up to this share, so domains added together drift apart. */
const SPREAD = 0.25;

const Job = z.object({
  domain_id: z.string(),
  due_at: z.string(),
  /** Since when a record has been awaited, if one is. */
  waiting_since: z.string().nullable(),
});

/**
 * Queues the domain's next check, in place of any other. While a record is awaited, the wait is
 * half of the time awaited so far, up to the usual interval.
 */
export async function scheduleCheck(
  { db, services }: Reading,
  domain_id: string,
  waiting_since: string | null = now(),
): Promise<void> {
  const waited = waiting_since ? (Date.now() - Date.parse(waiting_since)) / 1000 : Infinity;
  const wait = Math.min(Math.max(SHORTEST_WAIT_SECONDS, waited / 2), services.dnsCheckSeconds);
  const due_at = secondsFromNow(wait * (1 - SPREAD * Math.random()));
  await db
    .updateTable("domains")
    .set({ check_due_at: due_at })
    .where("id", "=", domain_id)
    .execute();
  const job: z.input<typeof Job> = { domain_id, due_at, waiting_since };
  await enqueue(db, DOMAIN_CHECK_JOB, job, due_at);
}

/** Each check queues the next. One that was replaced, or has already run, does nothing. */
export async function checkInBackground(
  { store, services }: Runtime,
  payload: unknown,
): Promise<void> {
  const job = Job.parse(payload);
  const due = await domainIfDue(store.reader, job);
  if (!due) return;
  const observation = await observe({ db: store.reader, services }, due);

  await store.write(async (db) => {
    await lockAccount(db, due.account_id);
    const domain = await domainIfDue(db, job);
    if (!domain) return;
    const isActive = await actOn({ db, services }, domain, observation);
    const keys = await publishedKeys(db, [domain.id]);
    const isWaiting = !isActive || keys.some((key) => key.state === "staged");
    await scheduleCheck({ db, services }, domain.id, isWaiting ? job.waiting_since : null);
  });
}

function domainIfDue(db: Db, job: z.output<typeof Job>): Promise<DomainRow | undefined> {
  return db
    .selectFrom("domains")
    .selectAll()
    .where("id", "=", job.domain_id)
    .where("check_due_at", "=", job.due_at)
    .executeTakeFirst();
}

/** Returns whether the domain is now active. */
async function actOn(writing: Reading, domain: DomainRow, seen: Observation): Promise<boolean> {
  const changes: (Change | "verified")[] = await recordObservation(writing, domain, seen);
  const isProved = domain.status === "pending" && provesOwnership(seen, domain);
  if (isProved && (await activate(writing.db, domain))) changes.unshift("verified");

  if (changes.length > 0) {
    await recordEvent(writing.db, {
      account_id: domain.account_id,
      request_id: newId(),
      function: "domains.dns.check",
      interface: "background",
      subject_type: "system",
      subject_id: "system",
      resource_type: "domain",
      resource_id: domain.id,
      result_id: null,
      arguments: JSON.stringify({ domain: domain.name, changes }),
      error_code: null,
    });
  }
  return domain.status === "active" || changes.includes("verified");
}
