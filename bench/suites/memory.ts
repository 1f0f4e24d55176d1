import { readFileSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import { A2A, EXECUTE, MCP, programRequest } from "../../scripts/examples/wire.ts";
import { type RestRequest, restRequest } from "../../src/catalog/rest-request.ts";
import { catalog } from "../../src/functions/index.ts";
import { type Bench, figure } from "../harness/bench.ts";
import { Connection } from "../harness/connection.ts";
import { seedFleet } from "../harness/seed.ts";
import { type Boxwright, startBoxwright } from "../harness/servers.ts";

const STAGES = 4;
/** Long enough for the pool to shrink and the heap to be given back. */
const SETTLE_MS = 15_000;

/** Resident memory of the server and its sandboxes, as Linux counts it, through a long mixed run. */
export default async function memory(bench: Bench): Promise<void> {
  await using server = await startBoxwright();
  const { accountIds } = await seedFleet(server, 1000);
  const requests = mixFor(String(accountIds[0]));
  const rounds = Math.ceil(bench.scaled(200_000) / STAGES / requests.length);

  await pause(SETTLE_MS);
  const rows = [["Idle, before", ...megabytesOf(server)]];
  for (let stage = 1; stage <= STAGES; stage++) {
    await Promise.all(requests.map((request) => repeat(server, request, rounds)));
    rows.push([
      `After ${figure(stage * rounds * requests.length)} requests`,
      ...megabytesOf(server),
    ]);
  }
  await pause(SETTLE_MS);
  rows.push(["Idle, after", ...megabytesOf(server)]);
  bench.table("Resident memory (MB)", ["When", "Server", "Sandboxes", "Together"], rows);
}

function mixFor(account_id: string): RestRequest[] {
  const rest = (name: string, values = {}) => restRequest(catalog.get(name).route, values);
  const get = `accounts.get(account_id="${account_id}")`;
  return [
    rest("accounts.get", { account_id }),
    rest("accounts.list", { status: "active" }),
    rest("accounts.update", { account_id, name: "Renamed" }),
    rest("auth.whoami"),
    programRequest(MCP, { code: get }),
    programRequest(A2A, { code: get }),
    programRequest(MCP, { code: "sorted(a.name for a in accounts.list().items)[:3]" }),
    programRequest(EXECUTE, { code: `name = ${get}.name`, session_id: "kept" }),
  ];
}

async function repeat(server: Boxwright, request: RestRequest, times: number): Promise<void> {
  const connection = new Connection(server.operator, request);
  try {
    for (let n = 0; n < times; n++) await connection.exchange();
  } finally {
    connection.close();
  }
}

function megabytesOf({ pid }: Boxwright): number[] {
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").match(/\d+/g) ?? [];
  const own = residentMegabytes(String(pid));
  const sandboxes = children.reduce((sum, child) => sum + residentMegabytes(child), 0);
  return [own, sandboxes, own + sandboxes];
}

function residentMegabytes(pid: string): number {
  const [, kilobytes = 0] =
    /^VmRSS:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, "utf8")) ?? [];
  return Number(kilobytes) / 1024;
}
