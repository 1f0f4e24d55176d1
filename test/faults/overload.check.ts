import { expect, test } from "vitest";
import { scratchFolder } from "../cli/serving.ts";
import { postJson } from "../support/interfaces/programs.ts";
import { runner } from "../support/programs.ts";
import { addAgent, addTenant } from "../support/tenants.ts";
import { DATABASES } from "./cluster.ts";
import { metricsOf, startInstance } from "./instance.ts";

const MB = 1024 * 1024;

test.each(DATABASES)("endless dry runs starve no other writer on %s", async (_, open) => {
  const server = await startInstance(await open());
  const [greedy, other] = [await addTenant(server, "Greedy"), await addTenant(server, "Other")];
  const second = await addAgent(server, greedy.account.id, [{ grant_kind: "account_owner" }]);
  const hog = `accounts.update(account_id="${greedy.account.id}", name="Mine")\nwhile True: pass`;

  const enough = new AbortController();
  let dryRuns = 0;
  const hogs = [greedy.owner, greedy.owner, second].map(async ({ token }) => {
    while (!enough.signal.aborted) {
      const reply = await runner(server, token)(hog, { mode: "dry_run" }, enough.signal).catch(
        () => undefined,
      );
      if (reply?.error.code === "limit_exceeded") dryRuns++;
    }
  });

  const account_id = other.account.id;
  const writesAfter = [];
  while (dryRuns < 3) {
    const during = dryRuns;
    await other.owner.call("accounts.update", { account_id, name: "Still mine" });
    writesAfter[during] = (writesAfter[during] ?? 0) + 1;
  }
  enough.abort();
  await Promise.all(hogs);
  expect(writesAfter.reduce((sum, writes) => sum + writes)).toBeGreaterThan(30);
});

const rowsOf = (count, row) => ["client,name", ...Array.from({ length: count }, row)].join("\n");

test.each([
  ["19 MB", rowsOf(5000, (_, n) => `Client,Account ${n}${" ".repeat(3900)}`)],
  ["100,000 short rows", rowsOf(100_000, (_, n) => `C,${n}`)],
])("sixty imports of %s at once are made or told to wait, in bounded memory", async (_, csv) => {
  // With more heap, garbage would hide what is being kept.
  const NODE_OPTIONS = "--max-old-space-size=320";
  const server = await startInstance({ BOXWRIGHT_DATA_DIR: scratchFolder(), NODE_OPTIONS });
  const url = `${server.url}/v1/public/accounts/import`;
  const body = JSON.stringify({ csv });

  const answers = [];
  for (let sent = 0; sent < 60; sent++) {
    postJson(url, server.operator.token, body).then(
      ({ status, headers }) => answers.push(headers.has("retry-after") ? "wait" : status),
      (error) => answers.push(error),
    );
  }
  let peak = 0;
  while (answers.length < 60) {
    peak = Math.max(peak, (await metricsOf(server)).process_resident_memory_bytes);
  }

  expect(answers.filter((answer) => answer !== "wait" && answer !== 200)).toEqual([]);
  expect(answers).toContain(200);
  expect(peak).toBeLessThan(700 * MB);
});
