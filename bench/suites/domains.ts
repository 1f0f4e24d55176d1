import {
  completed,
  type Envelope,
  EXECUTE,
  programRequest,
  send,
} from "../../scripts/examples/wire.ts";
import type { Bench } from "../harness/bench.ts";
import { compareInterfaces } from "../harness/interfaces.ts";
import { addCustomer } from "../harness/seed-mail.ts";
import { startBoxwright } from "../harness/servers.ts";

/** Adding a domain costs what its DKIM key does, so this shows how many fit a program's limits. */
export default async function domains(bench: Bench): Promise<void> {
  await using server = await startBoxwright("--mail-host", "mail.boxwright.test");
  const { account_id, agent } = await addCustomer(server, "fleet", 0);

  const rows = [];
  for (const [mode, size] of [
    ["dry_run", 50],
    ["sequential", 300],
  ] as const) {
    const count = bench.scaled(size);
    const code = `for n in range(${count}):\n    domains.add("${account_id}", f"d{n}.test")`;
    const began = performance.now();
    completed((await send(agent, programRequest(EXECUTE, { code, mode }))) as Envelope);
    const ms = performance.now() - began;
    rows.push([mode, count, ms / 1000, ms / count]);
  }
  bench.table("One program adding domains", ["Mode", "Domains", "Seconds", "Each (ms)"], rows);

  // A longer page, with each domain's records, would be cut to fit an MCP reply.
  await compareInterfaces(bench, "a page", agent, "domains.list", { account_id, page_size: 10 });
}
