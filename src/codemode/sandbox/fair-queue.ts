import { ApiError, unavailable } from "../../errors/api-error.ts";
import type { Limits } from "../limits.ts";

/** The queue holds this many callers' full allowances. */
const FULL_ALLOWANCES = 4;

interface Share {
  running: number;
  readonly waiting: Set<() => void>;
}

/**
 * Decides whose program runs next. A caller gets a second sandbox only while no more than a third
 * are in use, so the rest are always there for callers who have none.
 */
export class FairQueue {
  running = 0;
  waiting = 0;

  readonly #limits: Limits;
  /** In the order in which they are next served. */
  readonly #shares = new Map<string, Share>();

  constructor(limits: Limits) {
    this.#limits = limits;
  }

  /** Resolves at the caller's turn, which must be ended with `leave`. */
  async enter(caller: string, abandoned: () => AbortSignal): Promise<void> {
    const share = this.#shares.get(caller) ?? { running: 0, waiting: new Set() };
    if (this.#hasRoomFor(share)) return this.#start(caller, share);
    this.#refuseWhenFull(share);
    const signal = abandoned();
    signal.throwIfAborted();
    this.#shares.set(caller, share);
    return this.#wait(caller, share, signal);
  }

  leave(caller: string): void {
    const share = this.#shares.get(caller);
    if (!share) return;
    share.running--;
    this.running--;
    this.#forgetIfUnused(caller, share);
    for (let next = this.#next(); next; next = this.#next()) next();
  }

  #hasRoomFor(share: Share): boolean {
    const { sandboxes } = this.#limits;
    return this.running < (share.running === 0 ? sandboxes : sandboxes / 3);
  }

  #refuseWhenFull(share: Share): void {
    const { queuedPrograms } = this.#limits;
    if (share.waiting.size >= queuedPrograms) {
      const message = `You already have ${queuedPrograms} programs waiting to run.`;
      throw new ApiError("rate_limited", message, { retryAfterSeconds: 1 });
    }
    if (this.waiting >= queuedPrograms * FULL_ALLOWANCES) throw tooBusy();
  }

  #start(caller: string, share: Share): void {
    share.running++;
    this.running++;
    this.#shares.delete(caller);
    this.#shares.set(caller, share);
  }

  #wait(caller: string, share: Share, signal: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      const stopWaiting = () => {
        clearTimeout(timer);
        signal.removeEventListener("abort", giveUp);
        share.waiting.delete(admit);
        this.waiting--;
      };
      const admit = () => {
        stopWaiting();
        this.#start(caller, share);
        resolve();
      };
      const giveUp = () => {
        stopWaiting();
        this.#forgetIfUnused(caller, share);
        reject(signal.reason ?? tooBusy());
      };
      // Long enough for any program that is running now to end.
      const timer = setTimeout(giveUp, (this.#limits.runSeconds + 1) * 1000);
      signal.addEventListener("abort", giveUp);
      share.waiting.add(admit);
      this.waiting++;
    });
  }

  /** The oldest waiting program of the caller who has fewest running. */
  #next(): (() => void) | undefined {
    let neediest: Share | undefined;
    for (const share of this.#shares.values()) {
      if (share.waiting.size === 0 || !this.#hasRoomFor(share)) continue;
      if (!neediest || share.running < neediest.running) neediest = share;
    }
    return neediest?.waiting.values().next().value;
  }

  #forgetIfUnused(caller: string, share: Share): void {
    if (share.running === 0 && share.waiting.size === 0) this.#shares.delete(caller);
  }
}

function tooBusy(): ApiError {
  return unavailable("The server is running all the programs that it can. Try again shortly.");
}
