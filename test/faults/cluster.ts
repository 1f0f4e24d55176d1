import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, readdirSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { scratchFolder } from "../cli/serving.ts";
import { until } from "./instance.ts";

const DEBIAN_RELEASES = "/usr/lib/postgresql";

export function program(name) {
  if (!existsSync(DEBIAN_RELEASES)) return name;
  const newest = Math.max(...readdirSync(DEBIAN_RELEASES).map(Number));
  return join(DEBIAN_RELEASES, String(newest), "bin", name);
}

/** PostgreSQL refuses to run as root. */
function owner() {
  if (process.getuid() !== 0) return {};
  const id = (flag) => Number(execFileSync("id", [flag, "postgres"], { encoding: "utf8" }));
  return { uid: id("-u"), gid: id("-g") };
}

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return String(port);
}

/** A PostgreSQL of this test's own, on loopback, and the variables that serve from it. */
export async function startCluster(folder = scratchFolder()) {
  const options = { ...owner(), cwd: folder, stdio: "ignore" };
  if (options.uid) chownSync(folder, options.uid, options.gid);
  const port = await freePort();
  const setUp = ["-D", "data", "-U", "postgres", "--auth=trust", "--no-sync", "--wal-segsize=1"];
  execFileSync(program("initdb"), [...setUp, "--encoding=UTF8", "--locale=C"], options);

  let server: ChildProcess;
  let ended: Promise<unknown>;
  const isRunning = () => server.exitCode === null && server.signalCode === null;

  /** Does nothing to one that is running. */
  async function start() {
    if (!server || !isRunning()) {
      const flags = ["-D", "data", "-h", "127.0.0.1", "-p", port, "-k", ""];
      server = spawn(program("postgres"), flags, options);
      ended = once(server, "exit");
    }
    await until(() => execFileSync(program("pg_isready"), ["-h", "127.0.0.1", "-p", port]));
  }

  /** SIGINT is a fast shutdown, and SIGQUIT the same as a crash. */
  function stop(signal) {
    server.kill(signal);
    return ended;
  }

  /** The server comes first, so that it starts no process that would be missed. */
  function signalAll(signal) {
    if (!isRunning()) return;
    server.kill(signal);
    const children = execFileSync("ps", ["-o", "pid=", "--ppid", String(server.pid)]);
    for (const pid of String(children).match(/\d+/g)) {
      try {
        process.kill(Number(pid), signal);
      } catch {
        // It has just ended.
      }
    }
  }

  await start();
  onTestFinished(async () => {
    signalAll("SIGCONT");
    await stop("SIGQUIT");
  });
  const env = {
    BOXWRIGHT_DATA_DIR: scratchFolder(),
    BOXWRIGHT_DATABASE_URL: `postgres://postgres@127.0.0.1:${port}/postgres`,
  };
  return { env, start, stop, freeze: () => signalAll("SIGSTOP"), thaw: () => signalAll("SIGCONT") };
}

/** For `test.each`: each gives the variables that name an empty database. */
export const DATABASES = [
  ["SQLite", async () => ({ BOXWRIGHT_DATA_DIR: scratchFolder() })],
  ["PostgreSQL", async () => (await startCluster()).env],
];
