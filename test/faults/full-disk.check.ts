import { execFileSync } from "node:child_process";
import { appendFileSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "../cli/serving.ts";
import { boxwright } from "../support/command-line.ts";
import { refusalOf } from "../support/tenants.ts";
import { startCluster } from "./cluster.ts";
import { startInstance } from "./instance.ts";
import { Ledger } from "./ledger.ts";

/** A file system in memory, which takes root to mount. */
function smallDisk(megabytes) {
  const folder = scratchFolder();
  execFileSync("mount", ["-t", "tmpfs", "-o", `size=${megabytes}m,mode=700`, "tmpfs", folder]);
  onTestFinished(() => void execFileSync("umount", ["--lazy", folder]));
  const ballast = join(folder, "ballast");
  return {
    folder,
    fill() {
      const everything = Buffer.alloc((megabytes + 1) * 1024 * 1024);
      expect(() => appendFileSync(ballast, everything)).toThrow(/ENOSPC/);
    },
    free: () => rmSync(ballast),
  };
}

const refusalsIn = (ledger) => ledger.refusals.get("unavailable") ?? 0;

test("SQLite: writes are unavailable, reads go on, and free space is all that it needs", async () => {
  const disk = smallDisk(64);
  const env = { BOXWRIGHT_DATA_DIR: disk.folder };
  const server = await startInstance(env);
  const ledger = await Ledger.open(server);
  const rows = Array.from({ length: 20_000 }, (_, n) => `Imported,Account ${n}`);
  const csv = ["client,name", ...rows].join("\n");
  ledger.start();

  for (let round = 0; round < 3; round++) {
    await ledger.progress();
    disk.fill();
    const before = refusalsIn(ledger);
    await expect.poll(() => refusalsIn(ledger)).toBeGreaterThan(before + 20);
    await expect.poll(() => server.statusOf("/readyz")).toBe(503);
    expect((await server.operator.call("accounts.list")).total).toBeGreaterThan(0);
    const refusal = await refusalOf(server.operator.call("accounts.import_csv", { csv }));
    expect(refusal.code).toBe("unavailable");
    disk.free();
  }

  await ledger.progress();
  await ledger.stop();
  expect(await server.statusOf("/readyz")).toBe(200);
  expect([...ledger.refusals.keys()]).toEqual(["unavailable"]);
  await ledger.verify(env);
});

test("PostgreSQL: callers get unavailable, and nothing is lost", async () => {
  const disk = smallDisk(96);
  const cluster = await startCluster(disk.folder);
  const server = await startInstance(cluster.env);
  const ledger = await Ledger.open(server);
  ledger.start();
  await ledger.progress();

  disk.fill();
  await expect.poll(() => refusalsIn(ledger)).toBeGreaterThan(50);
  disk.free();
  // It shuts itself down if it was its log that could not grow.
  await cluster.start();

  await ledger.progress();
  await ledger.stop();
  expect(await server.statusOf("/readyz")).toBe(200);
  expect([...ledger.refusals.keys()]).toEqual(["unavailable"]);
  await ledger.verify(cluster.env);
});

test("a backup to a full disk fails in one line, and leaves nothing", async () => {
  const env = { BOXWRIGHT_DATA_DIR: scratchFolder() };
  await startInstance(env);
  const disk = smallDisk(1);
  disk.fill();
  const { code, stderr } = await boxwright(["backup", join(disk.folder, "copy")], { env });
  expect([code, stderr]).toEqual([1, expect.stringMatching(/^error: .*full.*\n$/)]);
  expect(readdirSync(disk.folder)).toEqual(["ballast"]);
});
