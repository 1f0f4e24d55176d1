import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { dump } from "../support/database.ts";
import { useServerWithDns } from "../support/dns.ts";
import { runner } from "../support/programs.ts";

const { server, dns } = useServerWithDns();

const guide = readFileSync(new URL("../../docs/onboarding.md", import.meta.url), "utf8");
const [onboard, verify] = guide.match(/(?<=```python\n)[^`]+/g);

/** Reads zone file lines as a DNS provider's import would. */
function recordsIn(zone) {
  return [...zone.matchAll(/^(\S+)\. \d+ IN (\w+) (.+)$/gm)].map(([, name, type, data]) => {
    if (type === "TXT") return { name, type, value: data.slice(1, -1).replaceAll('" "', "") };
    const [priority, host] = data.split(" ");
    return { name, type, priority: Number(priority), value: host.slice(0, -1) };
  });
}

test("the guide's programs preview, onboard and verify a customer", async () => {
  const run = runner(server);
  const before = await dump(server);
  const preview = await run(onboard, { mode: "dry_run" });
  expect(preview.error).toBeUndefined();
  expect({ ...(await dump(server)), service_accounts: [] }).toEqual({
    ...before,
    service_accounts: [],
  });

  const { result } = await run(onboard, { mode: "atomic" });
  const { account_id, mailboxes } = result.last_value;
  expect(mailboxes).toEqual(preview.result.last_value.mailboxes);
  expect(mailboxes).toHaveLength(6);

  const report = async () =>
    Object.values((await run(verify.replace("ACCOUNT_ID", account_id))).result.last_value);
  const waiting = { status: "pending", to_fix: Array(5).fill(expect.stringContaining("Add ")) };
  expect(await report()).toEqual([waiting, waiting]);
  dns.publish(recordsIn(result.stdout));
  const done = { status: "active", to_fix: [] };
  expect(await report()).toEqual([done, done]);

  const address = "hello@northwind.example";
  const route = await server.operator.call("routing.explain", { account_id, address });
  expect(route).toMatchObject({ accepted: true, deliver_to: ["ann@northwind.example"] });
}, 20_000);
