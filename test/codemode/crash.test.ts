import { execFileSync, spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { runner, scratchClient, statusesOf } from "../support/programs.ts";
import { useServer } from "../support/server.ts";

const server = useServer();

/** A second instance on the same database, in a process that can be killed. */
async function startVictim() {
  const { dataDir, databaseUrl } = server.location;
  const flags = [
    "--port",
    "0",
    "--data-dir",
    dataDir,
    ...(databaseUrl ? ["--database-url", databaseUrl] : []),
  ];
  const child = spawn(process.execPath, ["dist/cli.js", "serve", ...flags], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  let output = "";
  child.stdout.on("data", (text) => {
    output += text;
  });
  const url = await vi.waitUntil(() => /listening on (\S+)\n/.exec(output)?.[1], 20_000);
  return { child, run: runner({ url }, server.operator.token) };
}

/** Leaves out zombies: in a container, nothing may be there to collect them. */
function livingProcesses() {
  return execFileSync("ps", ["-e", "-ww", "-o", "pid=,ppid=,stat=,args="], { encoding: "utf8" })
    .trim()
    .split("\n")
    .map((line) => line.trim().split(/\s+/))
    .filter(([, , state]) => !state.startsWith("Z"))
    .map(([pid, parent, , ...command]) => ({ pid, parent: Number(parent), command }));
}

const childrenOf = ({ pid }) => livingProcesses().filter(({ parent }) => parent === pid);
const sandboxesOf = (child) =>
  childrenOf(child).filter(({ command }) => /sandbox\.js$/.test(command.at(-1)));
const until = (check) => vi.waitFor(check, 20_000);

test("after kill -9, no sandbox is left, and a repeat reports what had committed", async () => {
  const { child, run } = await startVictim();
  const client = await scratchClient(server);
  const program = (names) => `for name in "${names}": ${client.add("name")}\nwhile True: pass`;
  const keyed = { idempotency_key: "sequential" };
  const atomic = { idempotency_key: "atomic", mode: "atomic" };

  run(program("ab"), keyed).catch(() => {});
  await until(async () => expect(await client.names()).toEqual(["a", "b"]));
  run(program("cd"), atomic).catch(() => {});
  const runs = server.runtime.store.reader.selectFrom("program_runs").selectAll();
  await until(async () => expect(await runs.execute()).toHaveLength(2));

  const pids = childrenOf(child).map(({ pid }) => pid);
  expect(sandboxesOf(child).length).toBeGreaterThan(1);
  child.kill("SIGKILL");
  await until(() => expect(livingProcesses().filter(({ pid }) => pids.includes(pid))).toEqual([]));

  const repeat = await runner(server)(program("ab"), keyed);
  expect([repeat.error.code, statusesOf(repeat)]).toEqual([
    "unavailable",
    ["completed", "completed"],
  ]);
  expect(await runner(server)(program("ab"), keyed)).toEqual(repeat);
  const atomicRepeat = await runner(server)(program("cd"), atomic);
  expect([atomicRepeat.error.code, atomicRepeat.responses]).toEqual(["unavailable", []]);
  expect(await client.names()).toEqual(["a", "b"]);
});

test("a stalled run that a repeat has reported can write no more", async () => {
  const { child, run } = await startVictim();
  const client = await scratchClient(server);
  const waitForSecond = `while accounts.list(client_id="${client.id}").total < 2: sum(range(100_000))`;
  const code = [client.add('"a"'), waitForSecond, client.add('"late"')].join("\n");
  const keyed = { idempotency_key: "stalled" };

  const first = run(code, keyed);
  await until(async () => expect(await client.names()).toEqual(["a"]));
  // Holding the run's row, so that the victim is not frozen in the middle of renewing it.
  await server.runtime.store.write(async (db) => {
    await db
      .updateTable("program_runs")
      .set({ key: "stalled" })
      .where("key", "=", "stalled")
      .execute();
    child.kill("SIGSTOP");
  });
  expect(statusesOf(await runner(server)(code, keyed))).toEqual(["completed"]);

  await runner(server)(client.add('"b"'));
  child.kill("SIGCONT");
  expect((await first).error.code).toBe("unavailable");
  expect(await client.names()).toEqual(["a", "b"]);
});

test("a sandbox that dies fails only its own program, whose writes are reported", async () => {
  const client = await scratchClient(server);
  const running = runner(server)(`${client.add('"a"')}\nwhile True: pass`);
  await until(async () => expect(await client.names()).toEqual(["a"]));
  for (const { pid } of sandboxesOf(process)) process.kill(Number(pid), "SIGKILL");

  const reply = await running;
  expect([reply.error.code, statusesOf(reply)]).toEqual(["unavailable", ["completed"]]);
  await until(async () => expect((await runner(server)("1 + 1")).result.last_value).toBe(2));
});

test.runIf(process.platform === "linux")(
  "a sandbox has no environment and one readable file",
  async () => {
    await runner(server)("1 + 1");
    const { pid, command } = sandboxesOf(process)[0];
    expect(readFileSync(`/proc/${pid}/environ`, "utf8")).toBe("");
    expect(command.filter((flag) => /^--(allow|(experimental-)?permission)/.test(flag))).toEqual([
      expect.stringMatching(/permission$/),
      `--allow-fs-read=${command.at(-1)}`,
    ]);
  },
);
