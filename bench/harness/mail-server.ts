import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as pause } from "node:timers/promises";
import { CLI, freePort } from "./servers.ts";

const LISTENERS = ["smtp", "submission", "smtps", "imap", "imaps"] as const;

export type MailPorts = Record<(typeof LISTENERS)[number], number>;

interface MailOptions {
  readonly dataDir: string;
  readonly databaseUrl?: string | undefined;
  readonly ports?: Partial<MailPorts>;
  /** They come last, so they win. */
  readonly flags?: readonly string[];
  readonly env?: NodeJS.ProcessEnv;
}

export type MailServer = Awaited<ReturnType<typeof startMailServer>>;

/** The built `mail serve` on loopback. It sends nothing outside unless a flag names a relay. */
export async function startMailServer(options: MailOptions) {
  const { dataDir, databaseUrl, flags = [], env } = options;
  const ports = { ...(await freePorts()), ...options.ports };
  const words = [
    ...[CLI, "mail", "serve", "--data-dir", dataDir, "--outbound", "off"],
    ...["--mail-host", "mail.boxwright.test"],
    ...LISTENERS.flatMap((name) => [`--${name}-port`, String(ports[name])]),
    ...flags,
  ];
  const child = spawn(process.execPath, words, {
    env: { ...env, BOXWRIGHT_DATABASE_URL: databaseUrl },
  });
  const exited = once(child, "exit");
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (output += text));

  while (!output.includes("Boxwright mail is listening")) {
    if (child.stderr.closed) throw new Error(`mail serve did not start:\n${output}`);
    await pause(25);
  }

  /** Gives the exit code. */
  async function stop(signal: NodeJS.Signals = "SIGTERM"): Promise<number | null> {
    child.kill(signal);
    return (await exited)[0];
  }

  return {
    ports,
    output: () => output,
    /** The process that was started last for one of the three programs. */
    pidOf(program: "lookups" | "postfix" | "dovecot"): number {
      const starts = [...output.matchAll(new RegExp(`"program":"${program}","child":(\\d+)`, "g"))];
      return Number(starts.at(-1)?.[1]);
    },
    stop,
    [Symbol.asyncDispose]: async () => void (await stop()),
  };
}

async function freePorts(): Promise<MailPorts> {
  const ports = new Set<number>();
  while (ports.size < LISTENERS.length) ports.add(await freePort());
  return Object.fromEntries([...ports].map((port, index) => [LISTENERS[index], port]));
}
