import { expect, test } from "vitest";
import { PUBLISHED_ID } from "../../src/cli/demo/accounts.ts";
import { useServer } from "../support/server.ts";

const server = useServer({ demo: true, mailHost: "mail.boxwright.test" });
const call = (name, values = {}) =>
  server.operator.call(name, { account_id: PUBLISHED_ID, ...values });

test("the sample domains are healthy, drifted or pending", async () => {
  const { items } = await call("domains.list");
  expect(items.map((one) => [one.name, one.status, one.outbound_routing_ready])).toEqual([
    ["alder.example", "active", true],
    ["try-alder.example", "active", true],
    ["get-alder.example", "active", false],
    ["alder-winter.example", "pending", false],
  ]);
  const drift = await server.operator.call("domains.dns.drift");
  const problems = drift.items.flatMap((domain) => domain.records);
  expect(problems.map(({ purpose, status }) => `${purpose} ${status}`)).toEqual([
    "dkim missing",
    "dmarc wrong",
    "dkim wrong",
  ]);
});

test("sample mail is routed", async () => {
  expect((await call("mailboxes.list")).total).toBe(12);
  const { deliver_to } = await call("routing.explain", { address: "ben@try-alder.example" });
  expect(deliver_to).toEqual(["ben@try-alder.example", "ann@alder.example"]);
});

test("no sample domain is ever due for a background check", async () => {
  await call("domains.dkim.rotate", { domain: "alder.example" });
  const domains = server.runtime.store.reader.selectFrom("domains");
  expect(await domains.select("check_due_at").distinct().execute()).toEqual([
    { check_due_at: null },
  ]);
});
