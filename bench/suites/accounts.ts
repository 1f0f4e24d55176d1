import { setTimeout as pause } from "node:timers/promises";
import { restCaller } from "../../scripts/examples/wire.ts";
import { type Bench, figure } from "../harness/bench.ts";
import { median, millisecondsOf } from "../harness/contender.ts";
import { compareInterfaces } from "../harness/interfaces.ts";
import { importAccounts, seedFleet } from "../harness/seed.ts";
import { startBoxwright } from "../harness/servers.ts";

const PAUSE_BETWEEN_READS_MS = 5;

export default async function accounts(bench: Bench): Promise<void> {
  for (const size of [1000, bench.scaled(100_000)]) await reads(bench, size);
  await imports(bench, [bench.scaled(10_000), bench.scaled(100_000)]);
}

async function reads(bench: Bench, size: number): Promise<void> {
  await using server = await startBoxwright();
  const { agent, accountIds } = await seedFleet(server, size);
  const title = `among ${figure(size)} accounts`;
  await compareInterfaces(bench, title, agent, "accounts.get", { account_id: accountIds.at(-1) });
  await compareInterfaces(bench, title, agent, "accounts.list", { status: "active" });
}

async function imports(bench: Bench, sizes: number[]): Promise<void> {
  const entries = sizes.map((size) => ({ size, runs: [] as ImportRun[] }));
  for (let round = 0; round < bench.settings.rounds; round++) {
    for (const { size, runs } of entries) runs.push(await importBesideReader(size));
  }
  const rows = entries.map(({ size, runs }) => {
    const ms = median(runs.map((run) => run.ms));
    const reads = runs.flatMap((run) => run.readsMs);
    return [size, ms / 1000, (size / ms) * 1000, median(reads), Math.max(...reads)];
  });
  const header = ["Rows", "Seconds", "Rows a second", "Median read (ms)", "Worst read (ms)"];
  bench.table("accounts.import_csv, while another caller reads", header, rows);
}

interface ImportRun {
  readonly ms: number;
  readonly readsMs: number[];
}

async function importBesideReader(size: number): Promise<ImportRun> {
  await using server = await startBoxwright();
  const { agent, accountIds } = await seedFleet(server, 100);
  const read = () => restCaller(agent)("accounts.get", { account_id: accountIds[0] });
  await read();

  let isImporting = true;
  const readsMs: number[] = [];
  async function keepReading(): Promise<void> {
    while (isImporting) {
      readsMs.push(await millisecondsOf(read));
      await pause(PAUSE_BETWEEN_READS_MS);
    }
  }
  const importing = millisecondsOf(() => importAccounts(server, size, "Newcomer")).finally(() => {
    isImporting = false;
  });
  const [ms] = await Promise.all([importing, keepReading()]);
  return { ms, readsMs };
}
