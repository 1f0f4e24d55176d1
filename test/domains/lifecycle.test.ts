import { dkimSign } from "mailauth/lib/dkim/sign.js";
import { dkimVerify } from "mailauth/lib/dkim/verify.js";
import { afterEach, expect, test, vi } from "vitest";
import { findSigningKey } from "../../src/store/signing-keys.ts";
import { dump } from "../support/database.ts";
import { addActiveDomain, useServerWithDns } from "../support/dns.ts";
import { runner } from "../support/programs.ts";
import { addAgent, addTenant, refusalOf } from "../support/tenants.ts";

const { server, dns } = useServerWithDns();
afterEach(() => vi.useRealTimers());

const isDkim = (record) => record.name.includes("._domainkey.");
const statuses = (check) => check.records.map(({ purpose, status }) => `${purpose} ${status}`);

function signingKey(name) {
  const { store, services } = server.runtime;
  return findSigningKey(store.reader, services.keyring, name);
}

/** Signs a message with the domain's key, and verifies it against DNS as a receiver would. */
async function signatureOf(name) {
  const message = `From: ann@${name}\r\nSubject: Hello\r\n\r\nHello\r\n`;
  const key = { signingDomain: name, ...(await signingKey(name)) };
  const { signatures } = await dkimSign(message, { signatureData: [key] });
  const resolver = (host, type) => server.runtime.services.dns.resolve(host, type);
  const [result] = (await dkimVerify(signatures + message, { resolver })).results;
  return { selector: result.selector, result: result.status.result, bits: result.modulusLength };
}

test("a domain goes from pending to active, drifts and rotates its key, in code mode", async () => {
  const { account, owner } = await addTenant(server);
  const run = runner(server, owner.token);
  async function call(name, more = ', domain="story.test"') {
    const reply = await run(`${name}(account_id="${account.id}"${more})`);
    expect(reply.error).toBeUndefined();
    return reply.responses[0].result;
  }
  const drifted = async () => (await call("domains.dns.drift", "")).items;

  const added = await call("domains.add");
  expect(added).toMatchObject({ status: "pending", outbound_routing_ready: false });
  expect(await call("domains.verify")).toMatchObject({ status: "pending" });
  expect(await signingKey("story.test")).toBeUndefined();

  dns.publish(await call("domains.dns.list"));
  const active = { status: "active", outbound_routing_ready: true };
  expect(await call("domains.verify")).toMatchObject(active);
  expect(await call("domains.dns.check")).toMatchObject({ ok: true, notes: [] });
  expect(await drifted()).toEqual([]);
  const first = await signatureOf("story.test");
  expect(first).toMatchObject({ result: "pass", bits: 2048 });

  const oldRecord = added.dns_records.find(isDkim);
  dns.remove(oldRecord);
  const check = await call("domains.dns.check");
  expect(statuses(check)).toEqual(["ownership ok", "mx ok", "spf ok", "dkim missing", "dmarc ok"]);
  expect(check.records[3].fix).toContain(oldRecord.value);
  expect(await drifted()).toMatchObject([{ id: added.id, records: [check.records[3]] }]);
  expect(await call("domains.get")).toMatchObject({ ...active, outbound_routing_ready: false });
  dns.publish(oldRecord);

  const staged = await call("domains.dkim.rotate");
  expect((await call("domains.dkim.rotate")).dns_records).toEqual(staged.dns_records);
  const [, newRecord] = staged.dns_records.filter(isDkim);
  expect(statuses(await call("domains.dns.check"))).toContain("dkim missing");
  expect(await signatureOf("story.test")).toEqual(first);
  expect(await call("domains.get")).toMatchObject(active);

  dns.publish(newRecord);
  expect((await call("domains.dns.check")).ok).toBe(true);
  const selector = newRecord.name.split(".")[0];
  expect(await signatureOf("story.test")).toEqual({ ...first, selector });
  expect(await drifted()).toEqual([]);

  const daysLater = (days) =>
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + days * 864e5 });
  daysLater(6.9);
  expect((await call("domains.dns.list")).filter(isDkim)).toEqual([oldRecord, newRecord]);
  daysLater(0.2);
  expect((await call("domains.dns.list")).filter(isDkim)).toEqual([newRecord]);
});

test("no answer from DNS changes neither a status nor the drift report", async () => {
  const { account, owner } = await addTenant(server);
  const account_id = account.id;
  await addActiveDomain(server, dns, account_id, "healthy.test");
  const sick = await addActiveDomain(server, dns, account_id, "sick.test");
  const waiting = await owner.call("domains.add", { account_id, domain: "waiting.test" });
  dns.publish(waiting.dns_records);
  dns.remove(sick.dns_records.find(isDkim));
  await owner.call("domains.dns.check", { account_id, domain: "sick.test" });

  const state = () =>
    Promise.all(["domains.list", "domains.dns.drift"].map((fn) => owner.call(fn, { account_id })));
  const checkAll = () =>
    Promise.all(
      ["healthy.test", "sick.test", "waiting.test"].map((domain) =>
        owner.call("domains.dns.check", { account_id, domain }),
      ),
    );
  const before = await state();
  for (const fault of [dns.fail, dns.timeOut]) {
    fault();
    for (const { ok, records } of await checkAll()) {
      expect([ok, ...new Set(records.map((record) => record.status))]).toEqual([false, "unknown"]);
    }
    expect(await state()).toEqual(before);
  }

  dns.recover();
  dns.fail(sick.dns_records.find(isDkim).name);
  await checkAll();
  const [, drift] = await state();
  expect(drift.items).toMatchObject([{ name: "sick.test", records: [{ status: "missing" }] }]);
}, 20_000);

test("of several accounts verifying one name at once, exactly one wins", async () => {
  const tenants = await Promise.all([1, 2, 3, 4].map(() => addTenant(server)));
  const callAs = (name) => (tenant) =>
    tenant.owner.call(name, { account_id: tenant.account.id, domain: "contested.test" });
  for (const claim of await Promise.all(tenants.map(callAs("domains.add")))) {
    dns.publish(claim.dns_records);
  }

  const outcomes = await Promise.allSettled(tenants.map(callAs("domains.verify")));
  const ends = outcomes.map(({ value, reason }) => value?.status ?? reason.code);
  expect(ends.toSorted()).toEqual(["active", "conflict", "conflict", "conflict"]);

  const loser = tenants[ends.indexOf("conflict")];
  expect((await callAs("domains.dns.check")(loser)).notes[0]).toContain("Another account");
  await callAs("domains.delete")(tenants[ends.indexOf("active")]);
  expect((await callAs("domains.verify")(loser)).status).toBe("active");
});

test("a record published for one claim proves nothing for another", async () => {
  const [first, second] = [await addTenant(server), await addTenant(server)];
  await addActiveDomain(server, dns, first.account.id, "once.test");
  const theirs = { account_id: second.account.id, domain: "once.test" };
  await second.owner.call("domains.add", theirs);
  expect((await second.owner.call("domains.verify", theirs)).status).toBe("pending");
  const check = await second.owner.call("domains.dns.check", theirs);
  expect(check).toMatchObject({ notes: [] });
  expect(statuses(check)).toContain("ownership wrong");

  const ours = { account_id: first.account.id, domain: "once.test" };
  await first.owner.call("domains.delete", ours);
  await first.owner.call("domains.add", ours);
  expect((await first.owner.call("domains.verify", ours)).status).toBe("pending");
});

test("a viewer can check a domain, but not verify it", async () => {
  const { account, owner } = await addTenant(server);
  const viewer = await addAgent(server, account.id, ["domain.view"]);
  const one = { account_id: account.id, domain: "viewed.test" };
  dns.publish((await owner.call("domains.add", one)).dns_records);

  expect((await viewer.call("domains.dns.check", one)).ok).toBe(true);
  expect((await refusalOf(viewer.call("domains.verify", one))).code).toBe("permission_denied");
  expect((await viewer.call("domains.get", one)).status).toBe("pending");
  await owner.call("domains.dns.check", one);
  expect((await viewer.call("domains.get", one)).status).toBe("active");
});

test("a private key is in neither the database nor the log", async () => {
  const { account } = await addTenant(server);
  await addActiveDomain(server, dns, account.id, "sealed.test");
  const line = (await signingKey("sealed.test")).privateKey.split("\n")[12];
  expect(line).toHaveLength(64);
  expect(JSON.stringify([await dump(server), server.logs])).not.toContain(line);
});
