import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import type { CallFunction } from "../../scripts/examples/customer.ts";
import { NO_DNS } from "../../scripts/examples/dead-ends.ts";
import { type Peer, restCaller } from "../../scripts/examples/wire.ts";

export const CLI = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));

const START_MS = 60_000;

/** A server in a process of its own. Declare it with `await using`, which stops it. */
interface Child extends AsyncDisposable {
  readonly url: string;
  readonly pid: number;
  /** A temporary folder, which also holds its log. */
  readonly folder: string;
}

export interface Boxwright extends Child {
  readonly operator: Peer;
  /** Calls a function as the operator. */
  readonly call: CallFunction;
}

/** The built server on SQLite, with its default settings except that the rate limit is off. */
export async function startBoxwright(...flags: string[]): Promise<Boxwright> {
  const child = await startChild((port, folder) => [
    ...[CLI, "serve", "--port", port, "--data-dir", folder],
    ...["--rate-limit", "0", "--dns-servers", NO_DNS, ...flags],
  ]);
  const words = [CLI, "operator-token", "--data-dir", child.folder];
  const token = execFileSync(process.execPath, words, { encoding: "utf8", env: {} }).trim();
  const operator = { url: child.url, token };
  return { ...child, operator, call: restCaller(operator) };
}

/** A program in bench/rivals, which takes its port and one more argument. */
export function startRival(name: string, argument: string): Promise<Child> {
  const file = fileURLToPath(new URL(`../rivals/${name}.ts`, import.meta.url));
  return startChild((port) => ["--import", "tsx", file, port, argument]);
}

async function startChild(wordsFor: (port: string, folder: string) => string[]): Promise<Child> {
  const folder = mkdtempSync(join(tmpdir(), "boxwright-bench-"));
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const logFile = join(folder, "log");
  const log = openSync(logFile, "w");
  // An empty environment keeps a BOXWRIGHT_DATABASE_URL from aiming this at a real database.
  const child = spawn(process.execPath, wordsFor(String(port), folder), {
    env: {},
    stdio: ["ignore", log, log],
  });
  closeSync(log);
  const exited = once(child, "exit");

  async function stop(): Promise<void> {
    child.kill();
    await exited;
    rmSync(folder, { recursive: true, force: true });
  }

  const deadline = Date.now() + START_MS;
  while (!(await fetch(`${url}/healthz`, { method: "HEAD" }).catch(() => undefined))) {
    if (child.exitCode !== null || Date.now() > deadline) {
      const output = readFileSync(logFile, "utf8");
      await stop();
      throw new Error(`A server did not start:\n${output}`);
    }
    await pause(50);
  }
  return { url, pid: Number(child.pid), folder, [Symbol.asyncDispose]: stop };
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}
