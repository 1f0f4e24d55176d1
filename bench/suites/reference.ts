import { MCP, restCaller } from "../../scripts/examples/wire.ts";
import { sqlitePath } from "../../src/store/open-store.ts";
import type { Bench } from "../harness/bench.ts";
import { asCommand, asProcess, asProgram, overRest } from "../harness/interfaces.ts";
import { type Fleet, seedFleet } from "../harness/seed.ts";
import { startBoxwright, startRival } from "../harness/servers.ts";
import { emptyCalls } from "../rivals/empty-calls.ts";

const LIST_AND_GROUP = `
page = accounts.list(page_size=1000)
names = {}
for account in page["items"]:
    if account["status"] == "active":
        names.setdefault(account["client"]["name"], []).append(account["name"])
rows = [[client, len(found), min(found)] for client, found in names.items()]
sorted(rows, key=lambda row: (-row[1], row[0]))`;

const LONG_LOOP = `
totals = {}
for step in range(200000):
    key = "key-" + str(step % 997)
    totals[key] = totals.get(key, 0) + len(key.upper())
[len(totals), sum(totals.values())]`;

/** Each call's result chooses the next call. */
function dependentCalls(ids: readonly string[]): string {
  return `
ids = ${JSON.stringify(ids.slice(0, 23))}
total = 0
for step in range(100):
    account = accounts.get(account_id=ids[total % len(ids)])
    total += len(account["name"]) + step
total`;
}

export default async function reference(bench: Bench): Promise<void> {
  await using server = await startBoxwright();
  // Of these, the agent sees 1,000.
  const fleet = await seedFleet(server, 1250);
  await againstAssembledStack(bench, fleet, sqlitePath(server.folder));
  await againstBareNode(bench, fleet);
}

async function againstAssembledStack(bench: Bench, fleet: Fleet, database: string): Promise<void> {
  const { agent, accountIds } = fleet;
  await using rival = await startRival("assembled-stack", database);
  const reference = (code: string) =>
    asProgram("Reference stack, over MCP", { ...agent, url: rival.url }, MCP, code);
  // One connection shows the engines alone. With 16, Boxwright's sandboxes may use more cores.
  const work: [title: string, code: string, connections: number[]][] = [
    ["One accounts.get", `accounts.get(account_id="${accountIds[0]}")`, [16]],
    ["List 1,000 accounts, then filter, group and sort them", LIST_AND_GROUP, [1, 16]],
    ["A 200,000-step loop over dicts and strings", LONG_LOOP, [1, 16]],
    ["100 dependent calls in a loop", dependentCalls(accountIds), [1, 16]],
  ];
  for (const [title, code, counts] of work) {
    const contenders = [reference(code), asProgram("Boxwright, over MCP", agent, MCP, code)];
    for (const connections of counts) await bench.compare(title, { contenders, connections });
  }
  await bench.time("100 dependent calls, and the cost of isolation alone", {
    contenders: [reference(dependentCalls(accountIds)), emptyCalls(100)],
    connections: 1,
  });
}

async function againstBareNode(bench: Bench, { agent, accountIds }: Fleet): Promise<void> {
  const get = ["accounts.get", { account_id: accountIds[0] }] as const;
  await using bare = await startRival(
    "bare-route",
    JSON.stringify(await restCaller(agent)(...get)),
  );
  await bench.compare("A REST get", {
    contenders: [
      overRest("A bare Fastify route", { ...agent, url: bare.url }, ...get),
      overRest("Boxwright", agent, ...get),
    ],
    connections: 16,
  });
  await bench.time("A read from the command line", {
    contenders: [asProcess("node -e 0", ["-e", "0"]), asCommand(agent, ...get)],
    connections: 1,
  });
}
