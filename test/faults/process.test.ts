import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, copyFileSync, existsSync, openSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { freshVariables, scratchFolder } from "../cli/serving.ts";
import { boxwright, CLI } from "../support/command-line.ts";
import { POSTGRES_URL } from "../support/database.ts";
import { startInstance } from "./instance.ts";
import { Ledger } from "./ledger.ts";

test("SIGTERM under load answers every write that it makes", async () => {
  const env = await freshVariables();
  const ledger = await Ledger.open(await startInstance(env));
  ledger.start();
  await ledger.progress();
  const { code, stderr } = await ledger.server.stop();
  await ledger.stop();
  expect(code).toBe(0);
  expect(JSON.parse(stderr.trim().split("\n").at(-1)).msg).toBe("stopped");
  expect([...ledger.refusals]).toEqual([]);

  await ledger.verify(env);
  const { total } = await (await startInstance(env)).operator.call("accounts.list");
  expect(total).toBe(ledger.acknowledged.size);
});

test.skipIf(POSTGRES_URL)("a backup taken under load restores to a working server", async () => {
  const env = await freshVariables();
  const ledger = await Ledger.open(await startInstance(env));
  ledger.start();
  await ledger.progress();

  const restored = { BOXWRIGHT_DATA_DIR: scratchFolder() };
  const inRestored = (name) => join(restored.BOXWRIGHT_DATA_DIR, name);
  const acknowledgedBefore = new Set(ledger.acknowledged);
  expect((await boxwright(["backup", inRestored("boxwright.db")], { env })).code).toBe(0);
  await ledger.stop();
  expect([...ledger.refusals]).toEqual([]);

  for (const name of ["secret.key", "operator.token"]) {
    copyFileSync(join(env.BOXWRIGHT_DATA_DIR, name), inRestored(name));
  }
  ledger.server = await startInstance(restored);
  ledger.start();
  await ledger.progress();
  await ledger.stop();
  await ledger.verify(restored, acknowledgedBefore);
});

const LOGS = [
  ["is on a full disk", () => openSync("/dev/full", "w"), () => {}],
  ["has lost its reader", () => "pipe", (child) => child.stderr.destroy()],
  ["is never read", () => "pipe", () => {}],
];

test.runIf(existsSync("/dev/full")).each(LOGS)(
  "a server whose log %s answers, and stops when told",
  async (_, openLog, spoil) => {
    const log = openLog();
    const child = spawn(process.execPath, [CLI, "serve", "--port", "0"], {
      env: await freshVariables(),
      stdio: ["ignore", "pipe", log],
    });
    onTestFinished(() => void child.kill("SIGKILL"));
    if (log !== "pipe") closeSync(log);
    const ended = once(child, "exit");
    const [, url] = /listening on (\S+)/.exec(await once(child.stdout, "data"));
    spoil(child);

    // Enough lines to fill a pipe.
    for (let round = 0; round < 40; round++) {
      const sent = Array.from({ length: 50 }, () => fetch(`${url}/v1/functions`));
      for (const { status } of await Promise.all(sent)) expect(status).toBe(401);
    }
    child.kill("SIGTERM");
    expect(await ended).toEqual([0, null]);
  },
);
