import { expect, test } from "vitest";
import { useServerWithDns } from "../support/dns.ts";
import { addTenant } from "../support/tenants.ts";

const { server, dns } = useServerWithDns();

test("the last check is read back, and a record that it did not cover is unknown", async () => {
  const { account, owner } = await addTenant(server);
  const one = { account_id: account.id, domain: "shop.example" };
  const statuses = async () =>
    (await owner.call("domains.dns.last_check", one)).records.map(({ status }) => status);

  const { dns_records } = await owner.call("domains.add", one);
  expect((await owner.call("domains.dns.last_check", one)).checked_at).toBeNull();
  expect(await statuses()).toEqual(Array(5).fill("unknown"));

  dns.publish(dns_records.slice(0, 4));
  const { records } = await owner.call("domains.dns.check", one);
  dns.remove({});
  expect(await owner.call("domains.dns.last_check", one)).toEqual({
    checked_at: expect.any(String),
    records,
  });

  await owner.call("domains.dkim.rotate", one);
  expect((await statuses()).sort()).toEqual(["missing", "ok", "ok", "ok", "ok", "unknown"]);
});
