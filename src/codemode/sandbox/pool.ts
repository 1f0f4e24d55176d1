import { unavailable } from "../../errors/api-error.ts";
import { FairQueue } from "../../overload/fair-queue.ts";
import type { HostFunction } from "../../python/contract.ts";
import type { Limits } from "../limits.ts";
import { interrupted } from "../stops.ts";
import { Sandbox } from "./sandbox.ts";

const MB = 1024 * 1024;

/** After this long without a program, one sandbox is kept. */
const QUIET_MS = 5000;
/** Starting a process stalls the server briefly, so a spare waits for short programs to end. */
const SPARE_DELAY_MS = 20;

// A sandbox blocks between programs, so it never gives memory back: a swollen one is replaced.
const SWOLLEN_BYTES = 128 * MB;
const SWOLLEN_WHEN_QUIET_BYTES = 40 * MB;

export interface PoolFigures {
  readonly idle: number;
  readonly running: number;
  readonly waiting: number;
  /** Processes started since the server was. */
  readonly launched: number;
}

/** Warm sandboxes, lent out fairly. It grows with demand, and shrinks when that has passed. */
export class SandboxPool {
  readonly #functions: readonly HostFunction[];
  readonly #limits: Limits;
  readonly #queue: FairQueue;
  readonly #all = new Set<Sandbox>();
  readonly #quiet = setTimeout(() => this.#shrink(), QUIET_MS).unref();
  readonly #spare = setTimeout(() => this.#replenish(), SPARE_DELAY_MS).unref();
  /** The last is the most recently used, whose code is the most optimised. */
  #idle: Sandbox[] = [];
  #launched = 0;
  #isClosed = false;

  constructor(functions: readonly HostFunction[], limits: Limits) {
    this.#functions = functions;
    this.#limits = limits;
    this.#queue = queueFor(limits);
    this.#replenish();
  }

  async lend<T>(
    caller: string,
    abandoned: () => AbortSignal,
    use: (sandbox: Sandbox) => Promise<T>,
  ): Promise<T> {
    await this.#queue.enter(caller, abandoned);
    let sandbox: Sandbox | undefined;
    try {
      sandbox = this.#take();
      return await use(sandbox);
    } finally {
      if (sandbox) this.#takeBack(sandbox);
      this.#queue.leave(caller);
    }
  }

  figures(): PoolFigures {
    const { running, waiting } = this.#queue;
    return { idle: this.#idle.length, running, waiting, launched: this.#launched };
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    clearTimeout(this.#quiet);
    for (const sandbox of this.#all) sandbox.kill(shuttingDown());
    await Promise.all([...this.#all].map((sandbox) => sandbox.closed));
  }

  #take(): Sandbox {
    if (this.#isClosed) throw shuttingDown();
    const sandbox = this.#idle.pop() ?? this.#launch();
    if (this.#idle.length === 0) this.#spare.refresh();
    return sandbox;
  }

  #takeBack(sandbox: Sandbox): void {
    if (sandbox.heapBytes > SWOLLEN_BYTES) sandbox.kill();
    if (sandbox.isAlive) this.#idle.push(sandbox);
    else setImmediate(() => this.#replenish());
    this.#quiet.refresh();
  }

  /** Keeps a spare ready, so that no program waits for a process to start. */
  #replenish(): void {
    const hasRoom = !this.#isClosed && this.#queue.running < this.#limits.sandboxes;
    if (!hasRoom || this.#idle.length > 0) return;
    try {
      this.#idle.push(this.#launch());
    } catch {
      // The system is out of memory or descriptors. The next program tries again, and reports it.
    }
  }

  #shrink(): void {
    const lean = this.#idle.filter((sandbox) => sandbox.heapBytes <= SWOLLEN_WHEN_QUIET_BYTES);
    const kept = lean.slice(-1);
    for (const sandbox of this.#idle) {
      if (!kept.includes(sandbox)) sandbox.kill();
    }
    this.#idle = kept;
    this.#replenish();
  }

  #launch(): Sandbox {
    const sandbox = new Sandbox(this.#functions, this.#limits);
    this.#launched++;
    this.#all.add(sandbox);
    sandbox.closed.then(() => {
      this.#all.delete(sandbox);
      this.#idle = this.#idle.filter((other) => other !== sandbox);
    });
    return sandbox;
  }
}

function queueFor({ sandboxes, queuedPrograms, runSeconds }: Limits): FairQueue {
  return new FairQueue({
    noun: "programs",
    places: sandboxes,
    placesOpenToAll: sandboxes / 3,
    waitingEach: queuedPrograms,
    // Long enough for any program that is running now to end.
    waitMs: (runSeconds + 1) * 1000,
    tooBusy: () =>
      unavailable("The server is running all the programs that it can. Try again shortly."),
  });
}

function shuttingDown(): Error {
  return interrupted("The server is shutting down.");
}
