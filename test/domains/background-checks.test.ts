import { expect, test } from "vitest";
import {
  checkInBackground,
  DOMAIN_CHECK_JOB,
} from "../../src/functions/domains/background-checks.ts";
import { addActiveDomain, useServerWithDns } from "../support/dns.ts";
import { addTenant } from "../support/tenants.ts";

const { server, dns } = useServerWithDns();
const eager = useServerWithDns({ dnsCheckSeconds: 1 });

/** The payloads of a domain's queued checks, oldest first. */
async function queuedFor({ id }) {
  const jobs = server.runtime.store.reader.selectFrom("jobs").select("payload").orderBy("id");
  const rows = await jobs.where("kind", "=", DOMAIN_CHECK_JOB).execute();
  return rows.map((row) => JSON.parse(row.payload)).filter((job) => job.domain_id === id);
}

const secondsUntil = (job) => (Date.parse(job.due_at) - Date.now()) / 1000;

test("with nobody asking, a domain is verified, reported as drifted, and given its new key", async () => {
  const { account, owner } = await addTenant(eager.server);
  const one = { account_id: account.id, domain: "unwatched.test" };
  const trail = eager.server.runtime.store.reader.selectFrom("audit_events").select("arguments");
  async function changes() {
    const events = await trail.where("interface", "=", "background").orderBy("id").execute();
    return events.flatMap((event) => JSON.parse(event.arguments).changes);
  }
  const eventually = (read) => expect.poll(read, { timeout: 10_000 });

  eager.dns.publish((await owner.call("domains.add", one)).dns_records);
  await eventually(changes).toEqual(["verified"]);
  const { dns_records } = await owner.call("domains.dkim.rotate", one);
  await eventually(changes).toEqual(["verified", "drifted"]);
  const { items } = await owner.call("domains.dns.drift");
  expect(items).toMatchObject([{ name: one.domain, status: "active", account_id: account.id }]);

  eager.dns.publish(dns_records);
  await eventually(changes).toEqual(["verified", "drifted", "dkim_switched", "recovered"]);
}, 30_000);

test("a check queues one successor, however often it runs, and none once the domain is gone", async () => {
  const { account, owner } = await addTenant(server);
  const domain = await addActiveDomain(server, dns, account.id, "repeated.test");
  const [first] = await queuedFor(domain);
  await Promise.all([1, 2, 3].map(() => checkInBackground(server.runtime, first)));
  const [, second, ...more] = await queuedFor(domain);
  expect(more).toEqual([]);
  expect(secondsUntil(second)).toBeGreaterThan(4 * 3600);

  await owner.call("domains.delete", { account_id: account.id, domain: domain.id });
  await checkInBackground(server.runtime, second);
  expect(await queuedFor(domain)).toEqual([first, second]);
});

test("a pending domain is checked often at first, and then at the usual interval", async () => {
  const { account, owner } = await addTenant(server);
  const domain = await owner.call("domains.add", { account_id: account.id, domain: "slow.test" });
  const [job] = await queuedFor(domain);
  expect(secondsUntil(job)).toBeLessThanOrEqual(60);

  for (const [hoursWaited, longestWait] of [
    [1, 1801],
    [48, 21_600],
  ]) {
    const waiting_since = new Date(Date.now() - hoursWaited * 3600e3).toISOString();
    await checkInBackground(server.runtime, { ...(await queuedFor(domain)).at(-1), waiting_since });
    const wait = secondsUntil((await queuedFor(domain)).at(-1));
    expect(wait).toBeLessThanOrEqual(longestWait);
    expect(wait).toBeGreaterThan(0.7 * longestWait);
  }
});
