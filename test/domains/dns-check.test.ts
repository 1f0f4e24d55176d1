import { Resolver } from "node:dns/promises";
import { afterAll, expect, test } from "vitest";
import { checkRecords } from "../../src/mail/dns/check.ts";
import { takeKeyPair } from "../../src/mail/dns/dkim-key-pairs.ts";
import { expectedRecords } from "../../src/mail/dns/records.ts";
import { zoneFile } from "../../src/mail/dns/zone-file.ts";
import { startDnsServer } from "../support/dns.ts";

const dns = await startDnsServer();
afterAll(() => dns.close());

const HOST = "mail.host.test";
const KEY = (await takeKeyPair()).publicKey;
const key = { serial: 1, selector: "s1", state: "signing", public_key: KEY };
const records = expectedRecords({ name: "eu.shop.test", ownership_token: "abc" }, [key], HOST);

const txt = (name, value) => ({ name, type: "TXT", value });
const mx = (priority, value) => ({ name: "eu.shop.test", type: "MX", priority, value });

/** The finding for one purpose, when DNS holds only `published`. A text is a record at its name. */
async function finding(purpose, published, failing = undefined) {
  const record = records.find((one) => one.purpose === purpose);
  dns.remove({});
  dns.recover();
  dns.publish(published.map((one) => (typeof one === "string" ? txt(record.name, one) : one)));
  if (failing) dns.fail(failing);
  const resolver = new Resolver({ timeout: 500, tries: 2 });
  resolver.setServers([dns.address]);
  return (await checkRecords(resolver, [record]))[0];
}

const hostAddress = { name: HOST, type: "A", value: "198.51.100.7" };
const hostAddress6 = { name: HOST, type: "AAAA", value: "2001:db8::7" };
const provider = txt("spf.other.test", "v=spf1 ip4:203.0.113.0/24 -all");
const ours = txt("spf.host.test", `v=spf1 a:${HOST} -all`);

test.each([
  ["ok", ["google-site-verification=1", `v=spf1 a:${HOST} ~all`]],
  ["ok", [`v=spf1 include:spf.other.test a:${HOST} -all`, provider]],
  ["ok", [`v=spf1 +A:${HOST.toUpperCase()} -all`]],
  ["ok", ["v=spf1 mx -all", mx(10, HOST)]],
  ["ok", ["v=spf1 include:spf.host.test -all", ours]],
  ["ok", ["v=spf1 redirect=spf.host.test", ours, hostAddress]],
  ["ok", ["v=spf1 ip4:198.51.100.0/24 -all", hostAddress]],
  ["ok", ["v=spf1 a -all", hostAddress, { ...hostAddress, name: "eu.shop.test" }]],
  ["wrong", ["v=spf1 ip4:198.51.100.7 -all", hostAddress, hostAddress6]],
  ["wrong", ["v=spf1 mx -all", mx(10, "mx.other.test")]],
  ["wrong", [`v=spf1 -all a:${HOST}`]],
  ["wrong", [`v=spf1 -a:${HOST} ~all`]],
  ["wrong", [`v=spf1 a:${HOST}.other.test ~all`]],
  ["wrong", ["v=spf1 include:eu.shop.test ~all"]],
  ["missing", ["v=spf10", "google-site-verification=1"]],
])("SPF is %s with %j", async (status, published) => {
  expect((await finding("spf", published)).status).toBe(status);
});

test.each([
  [["v=spf1 include:spf.other.test -all"], `v=spf1 a:${HOST} include:spf.other.test -all`],
  [["v=spf1 redirect=spf.other.test"], `v=spf1 a:${HOST} redirect=spf.other.test`],
  [["v=spf1 -all"], `v=spf1 a:${HOST} -all`],
  [
    ["v=spf1 redirect=spf.other.test", `v=spf1 a:${HOST} ~all`],
    `v=spf1 a:${HOST} include:spf.other.test ~all`,
  ],
])("the fix for SPF %j keeps its senders, and works", async (existing, merged) => {
  const { status, observed, fix } = await finding("spf", [...existing, provider]);
  expect({ status, observed }).toEqual({ status: "wrong", observed: existing });
  expect(fix.split(": ").at(-1)).toBe(merged);
  expect((await finding("spf", [merged, provider])).status).toBe("ok");
});

test("SPF is unknown when a record that it includes gets no answer", async () => {
  const published = ["v=spf1 include:spf.host.test -all", ours];
  expect((await finding("spf", published, ours.name)).status).toBe("unknown");
});

test.each([
  ["mx", "ok", [mx(0, HOST.toUpperCase()), mx(20, "backup.other.test")]],
  ["mx", "wrong", [mx(10, HOST), mx(10, "mx.other.test")]],
  ["mx", "wrong", [mx(10, "mx.other.test")]],
  ["mx", "missing", ["v=spf1 -all"]],
  ["dmarc", "ok", ["v=DMARC1; p=reject; adkim=s; rua=mailto:dmarc@shop.test"]],
  ["dmarc", "ok", ["v=DMARC1;p=Quarantine;"]],
  ["dmarc", "ok", [txt("_dmarc.shop.test", "v=DMARC1; p=reject")]],
  ["dmarc", "wrong", ["v=DMARC1; p=none", "v=DMARC1; p=reject"]],
  ["dmarc", "wrong", ["v=DMARC1; p=block", txt("_dmarc.shop.test", "v=DMARC1; p=reject")]],
  ["dmarc", "missing", ["p=reject; v=DMARC1"]],
  ["ownership", "ok", ["boxwright-verification=other", "boxwright-verification=abc"]],
  ["ownership", "wrong", ["boxwright-verification=abcd"]],
  ["ownership", "missing", [txt("eu.shop.test", "boxwright-verification=abc")]],
])("%s is %s with %j", async (purpose, status, published) => {
  const found = await finding(purpose, published);
  expect(found.status).toBe(status);
  expect(found.fix === null).toBe(status === "ok");
});

test.each([
  ["spaces and no other tag", [`p=${KEY.slice(0, 99)} ${KEY.slice(99)};`], /^$/],
  ["one string only", [`v=DKIM1; k=rsa; p=${KEY}`.slice(0, 255)], /cut short/],
  ["another key", ["v=DKIM1; p=AAAA"], /another key/],
  ["an empty key", ["v=DKIM1; p="], /revokes/],
  ["another algorithm", [`v=DKIM1; k=ed25519; p=${KEY}`], /rules out/],
  ["a second record", [`v=DKIM1; p=${KEY}`, "v=DKIM1; p=AAAA"], /one TXT record/],
])("DKIM with %s", async (_, published, advice) => {
  expect((await finding("dkim", published)).fix ?? "").toMatch(advice);
});

test("a check ends at its time limit, however patient the resolver is", async () => {
  const resolver = new Resolver({ timeout: 60_000, tries: 10 });
  resolver.setServers([dns.address]);
  dns.timeOut();
  const findings = await checkRecords(resolver, records);
  resolver.cancel();
  expect(findings.map((found) => found.status)).toEqual(records.map(() => "unknown"));
}, 15_000);

test("the zone file holds each record, in strings of at most 255 bytes", () => {
  const dkim = `v=DKIM1; k=rsa; p=${KEY}`;
  expect(zoneFile(records).split("\n")).toEqual([
    '_boxwright.eu.shop.test. 3600 IN TXT "boxwright-verification=abc"',
    "eu.shop.test. 3600 IN MX 10 mail.host.test.",
    'eu.shop.test. 3600 IN TXT "v=spf1 a:mail.host.test ~all"',
    `s1._domainkey.eu.shop.test. 3600 IN TXT "${dkim.slice(0, 255)}" "${dkim.slice(255)}"`,
    '_dmarc.eu.shop.test. 3600 IN TXT "v=DMARC1; p=none"',
    "",
  ]);
});
