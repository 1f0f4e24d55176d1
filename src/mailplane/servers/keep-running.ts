import type { ChildProcess } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "pino";

const RESTART_MS = 1000;
const STOP_MS = 10_000;

export interface Launched {
  /** It leads a process group of its own. */
  readonly child: ChildProcess;
  /** Rejects if it ends before it serves. */
  readonly ready: Promise<void>;
}

/** Starts a program, and again whenever it ends. Only the first start may fail. Gives its stop. */
export async function keepRunning(
  launch: () => Launched,
  log: Logger,
): Promise<() => Promise<void>> {
  let timer: NodeJS.Timeout | undefined;
  let isWanted = false;
  let current = start();

  function start() {
    const { child, ready } = launch();
    const ended = new Promise<void>((resolve) => {
      const onEnd = (cause: unknown) => {
        // What it left behind would hold its ports.
        killGroup(child);
        resolve();
        if (!isWanted) return;
        log.error({ cause: String(cause) }, "ended, and will be started again");
        timer = setTimeout(restart, RESTART_MS);
      };
      child.on("exit", (code, signal) => onEnd(signal ?? code));
      child.on("error", (error) => child.pid === undefined && onEnd(error));
    });
    log.info({ child: child.pid }, "started");
    return { child, ready, ended };
  }

  function restart(): void {
    current = start();
    current.ready.catch((error: Error) => log.error(error.message));
  }

  async function stop(): Promise<void> {
    isWanted = false;
    clearTimeout(timer);
    const { child, ended } = current;
    child.kill("SIGTERM");
    await Promise.race([ended, sleep(STOP_MS, undefined, { ref: false })]);
    child.kill("SIGKILL");
    await ended;
  }

  await current.ready.catch(async (error) => {
    await stop();
    throw error;
  });
  isWanted = true;
  return stop;
}

function killGroup({ pid }: ChildProcess): void {
  try {
    if (pid) process.kill(-pid, "SIGKILL");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ESRCH") throw error;
  }
}
