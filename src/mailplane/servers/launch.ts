import { spawn } from "node:child_process";
import { rmSync } from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "pino";
import { SetupError } from "../../errors/setup-error.ts";
import type { Launched } from "./keep-running.ts";
import { accepts } from "./mail-folder.ts";
import { PATHS } from "./plan.ts";
import { type CommandLine, mustRun, SERVER_ENV } from "./system.ts";
import type { View } from "./view.ts";

const START_MS = 30_000;

/**
 * Becomes the server, beside a watcher that ends the whole group once its input closes, as it does
 * even when we are killed. `cat` makes the log a true pipe, which Postfix can open as /dev/stdout.
 */
const TIED_TO_US = `
exec 3<&0 </dev/null
( (trap '' TERM; read -r _ <&3; kill -TERM 0; sleep 2; kill -KILL 0) &>/dev/null & )
exec 3<&- &> >(trap '' TERM; exec cat)
exec "$@"`;

export function launchPostfix(view: View, log: Logger): Launched {
  const config = `${view.root}/${PATHS.config}`;
  const master = `${mustRun("postconf", "-dh", "daemon_directory")}/master`;
  // As in `postfix start`, postsuper first repairs the queue, which a restored one needs.
  const script = 'postsuper -c "$1" && exec "$0" -c "$1" -s';
  const command = view.command("sh", "-c", script, master, config);
  return launch("Postfix", command, `${PATHS.queue}/public/showq`, log);
}

export function launchDovecot(view: View, log: Logger): Launched {
  rmSync(`${PATHS.dovecotData}/master.pid`, { force: true });
  const command = view.command("dovecot", "-F", "-c", `${view.root}/${PATHS.config}/dovecot.conf`);
  return launch("Dovecot", command, `${PATHS.dovecotData}/sasl`, log);
}

/** The server counts as ready once `socket` accepts. */
function launch(name: string, command: CommandLine, socket: string, log: Logger): Launched {
  rmSync(socket, { force: true });
  const child = spawn("bash", ["--norc", "-c", TIED_TO_US, name, ...command], {
    env: SERVER_ENV,
    detached: true,
    stdio: ["pipe", "pipe", "inherit"],
  });
  let lastLine = "";
  createInterface({ input: child.stdout }).on("line", (line) => {
    lastLine = line;
    if (/\b(warning|error|fatal|panic): /i.test(line)) log.warn(line);
    else log.info(line);
  });

  async function untilReady(): Promise<void> {
    const deadline = Date.now() + START_MS;
    while (!(await accepts({ path: socket }))) {
      const hasEnded = child.exitCode !== null || child.signalCode !== null;
      await sleep(25);
      if (hasEnded || Date.now() > deadline) {
        throw new SetupError(`${name} did not start. Its last words: ${lastLine || "none"}`);
      }
    }
  }
  return { child, ready: untilReady() };
}
