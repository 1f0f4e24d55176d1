import { once } from "node:events";
import { statSync } from "node:fs";
import { createServer, isIPv6 } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { certificateProblem } from "../../mailplane/servers/certificate.ts";
import { installationProblems } from "../../mailplane/servers/installation.ts";
import { PORT_NAMES } from "../../mailplane/servers/plan.ts";
import { keyPath } from "../../store/open-keyring.ts";
import { type StoreLocation, sqlitePath } from "../../store/open-store.ts";
import { flagOf } from "../settings.ts";
import { requireDatabase } from "../stored-data.ts";
import type { MailOptions } from "./settings.ts";

/** The servers of a `mail serve` that was killed take a moment to let go of their ports. */
const PORT_WAIT_MS = 3000;

/** Everything that would stop a start, each with its remedy. Nothing is changed. */
export async function findProblems(
  options: MailOptions,
  location: StoreLocation,
): Promise<string[]> {
  const notRoot = rootProblem();
  const problems = [
    ...installationProblems(),
    // Another user could not tell a missing file from a closed one.
    ...(notRoot ? [notRoot] : [...folderProblems(location), tlsProblem(options)]),
    ...(await portProblems(options)),
  ];
  return [...new Set(problems.filter((problem) => problem !== undefined))];
}

export function rootProblem(): string | undefined {
  if (process.getuid?.() === 0) return undefined;
  return "Postfix runs only for root. Run this command with sudo.";
}

function folderProblems(location: StoreLocation): string[] {
  const { dataDir } = location;
  const statOf = (path: string) => statSync(path, { throwIfNoEntry: false });
  try {
    requireDatabase(location);
    const owner = statOf(dataDir)?.uid ?? 0;
    const database = sqlitePath(dataDir);
    return [database, `${database}-wal`, `${database}-shm`, keyPath(dataDir)]
      .filter((path) => owner !== 0 && (statOf(path)?.uid ?? owner) !== owner)
      .map((path) => `The data folder's owner must own its files: chown ${owner} ${path}`);
  } catch (error) {
    return [(error as Error).message];
  }
}

function tlsProblem({ tlsCert, tlsKey }: MailOptions): string | undefined {
  if (tlsCert && tlsKey) return certificateProblem({ tlsCert, tlsKey });
  return tlsCert || tlsKey ? "Give both --tls-cert and --tls-key, or neither." : undefined;
}

async function portProblems(options: MailOptions): Promise<(string | undefined)[]> {
  const deadline = Date.now() + PORT_WAIT_MS;
  const problems: (string | undefined)[] = [];
  const flags = new Map<number, string>();
  for (const name of PORT_NAMES.filter((name) => options[name] !== 0)) {
    const [port, flag] = [options[name], flagOf(name)];
    if (flags.has(port))
      problems.push(`${flags.get(port)} and ${flag} are both ${port}. Change one.`);
    flags.set(port, flag);

    for (const host of options.listen) {
      let code = await tryListening(host, port);
      while (code === "EADDRINUSE" && Date.now() < deadline) {
        await sleep(100);
        code = await tryListening(host, port);
      }
      problems.push(code && describe(code, host, port, flag));
    }
  }
  return problems;
}

function describe(code: string, host: string, port: number, flag: string): string {
  if (code === "EACCES") return rootProblem() ?? `Port ${port} is forbidden here. Change ${flag}.`;
  if (code !== "EADDRINUSE") {
    return `Cannot listen on ${host} (${code}). Give --listen an address of this machine.`;
  }
  return (
    `Port ${port} on ${host} is already in use. Choose another with ${flag}, or stop what holds ` +
    "it. For the system's own mail servers: systemctl disable --now postfix dovecot"
  );
}

/** Gives the error's code, or nothing if the port is free. */
async function tryListening(host: string, port: number): Promise<string | undefined> {
  const probe = createServer((socket) => socket.destroy());
  try {
    await once(probe.listen({ host, port, ipv6Only: isIPv6(host) }), "listening");
    await once(probe.close(), "close");
    return undefined;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code;
  }
}
