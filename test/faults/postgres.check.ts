import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { scratchFolder } from "../cli/serving.ts";
import { INTERFACES } from "../support/interfaces/index.ts";
import { refusalOf } from "../support/tenants.ts";
import { program, startCluster } from "./cluster.ts";
import { startInstance } from "./instance.ts";
import { Ledger } from "./ledger.ts";

async function underLoad() {
  const cluster = await startCluster();
  const server = await startInstance(cluster.env);
  const ledger = await Ledger.open(server);
  ledger.start();
  await ledger.progress();
  return { cluster, server, ledger };
}

async function expectOutage(server) {
  expect(await server.statusOf("/readyz")).toBe(503);
  expect(await server.statusOf("/healthz")).toBe(200);
  const callers = [INTERFACES.REST, INTERFACES["/v1/execute"], INTERFACES["the command line"]];
  const refusals = callers.map((connect) =>
    refusalOf(connect(server.url, server.operator.token).call("accounts.list")),
  );
  for (const { code } of await Promise.all(refusals)) expect(code).toBe("unavailable");
}

async function expectRecovery({ cluster, server, ledger }) {
  await ledger.progress();
  await ledger.stop();
  expect(await server.statusOf("/readyz")).toBe(200);
  expect([...ledger.refusals.keys()]).toEqual(["unavailable"]);
  expect((await server.stop()).code).toBe(0);
  await ledger.verify(cluster.env);
}

test("through restarts and crashes, callers get unavailable and nothing is lost", async () => {
  const setting = await underLoad();
  const { cluster, server, ledger } = setting;
  for (const signal of ["SIGINT", "SIGQUIT", "SIGINT", "SIGQUIT", "SIGINT", "SIGQUIT"]) {
    await cluster.stop(signal);
    await expectOutage(server);
    await cluster.start();
    await ledger.progress();
  }
  await expectRecovery(setting);
});

test("while it hangs, every caller is answered, and SIGTERM still stops a server", async () => {
  const setting = await underLoad();
  const { cluster, server, ledger } = setting;
  const second = await startInstance(cluster.env);
  await second.operator.call("clients.add", { name: "Second" });

  cluster.freeze();
  const stopped = second.stop();
  await expectOutage(server);
  await ledger.stop();
  expect((await stopped).code).toBe(0);

  cluster.thaw();
  ledger.start();
  await expectRecovery(setting);
});

test("a dump taken under load restores to a working server", async () => {
  const { cluster, ledger } = await underLoad();
  const run = (name, flags) => promisify(execFile)(program(name), flags);
  const file = join(scratchFolder(), "dump");
  const acknowledgedBefore = new Set(ledger.acknowledged);
  await run("pg_dump", ["--format=custom", "--file", file, cluster.env.BOXWRIGHT_DATABASE_URL]);
  await ledger.stop();

  const { BOXWRIGHT_DATABASE_URL } = (await startCluster()).env;
  await run("pg_restore", ["--dbname", BOXWRIGHT_DATABASE_URL, file]);
  const restored = { ...cluster.env, BOXWRIGHT_DATABASE_URL };
  ledger.server = await startInstance(restored);
  ledger.start();
  await ledger.progress();
  await ledger.stop();
  await ledger.verify(restored, acknowledgedBefore);
});
