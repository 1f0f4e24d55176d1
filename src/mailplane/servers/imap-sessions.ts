import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { PATHS } from "./plan.ts";
import { SERVER_ENV } from "./system.ts";

const WAIT_MS = 10_000;

/** The names of Dovecot's open sessions, each once. */
export async function openSessions(): Promise<string[]> {
  // A row that starts with a UUID, which the heading does not. doveadm's JSON is broken past one row.
  return (await doveadm("who")).match(/^[\da-f-]{36}[^\t]*/gm) ?? [];
}

export async function closeSessions(name: string): Promise<void> {
  await doveadm("kick", "--", name);
}

/** Both commands ask Dovecot's register of connections, which only root may. */
async function doveadm(command: string, ...more: string[]): Promise<string> {
  const words = ["-O", "-f", "tab", command, "-a", `${PATHS.dovecotData}/anvil`, ...more];
  const options = { env: SERVER_ENV, timeout: WAIT_MS, maxBuffer: Infinity };
  return (await promisify(execFile)("doveadm", words, options)).stdout;
}
