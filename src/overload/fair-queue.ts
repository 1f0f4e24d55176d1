import { ApiError } from "../errors/api-error.ts";

/** The queue holds this many callers' full allowances. */
const FULL_ALLOWANCES = 4;

interface Share {
  running: number;
  readonly waiting: Set<() => void>;
}

export interface QueueRules {
  /** What waits, in the plural. */
  readonly noun: string;
  readonly places: number;
  /** Once this many places are taken, the rest are kept for callers who have none. */
  readonly placesOpenToAll: number;
  /** Most that one caller may have waiting. */
  readonly waitingEach: number;
  readonly waitMs: number;
  /** For when the queue is full, or the wait is over. */
  tooBusy(): ApiError;
}

/** Lets callers take turns at a few places, with a bound on how many wait and for how long. */
export class FairQueue {
  running = 0;
  waiting = 0;

  readonly #rules: QueueRules;
  /** In the order in which they are next served. */
  readonly #shares = new Map<string, Share>();

  constructor(rules: QueueRules) {
    this.#rules = rules;
  }

  /** Resolves at the caller's turn, which must be ended with `leave`. */
  async enter(caller: string, abandoned?: () => AbortSignal): Promise<void> {
    const share = this.#shares.get(caller) ?? { running: 0, waiting: new Set() };
    if (this.#hasRoomFor(share)) return this.#start(caller, share);
    this.#refuseWhenFull(share);
    const signal = abandoned?.();
    signal?.throwIfAborted();
    this.#shares.set(caller, share);
    return this.#wait(caller, share, signal);
  }

  leave(caller: string): void {
    const share = this.#shares.get(caller);
    if (!share) return;
    share.running--;
    this.running--;
    this.#sendToBack(caller, share);
    this.#forgetIfUnused(caller, share);
    for (let next = this.#next(); next; next = this.#next()) next();
  }

  #hasRoomFor(share: Share): boolean {
    const { places, placesOpenToAll } = this.#rules;
    return this.running < (share.running === 0 ? places : placesOpenToAll);
  }

  #refuseWhenFull(share: Share): void {
    const { waitingEach, noun, tooBusy } = this.#rules;
    if (share.waiting.size >= waitingEach) {
      const message = `You already have ${waitingEach} ${noun} waiting to run.`;
      throw new ApiError("rate_limited", message, { retryAfterSeconds: 1 });
    }
    if (this.waiting >= waitingEach * FULL_ALLOWANCES) throw tooBusy();
  }

  #start(caller: string, share: Share): void {
    share.running++;
    this.running++;
    this.#sendToBack(caller, share);
  }

  #sendToBack(caller: string, share: Share): void {
    this.#shares.delete(caller);
    this.#shares.set(caller, share);
  }

  #wait(caller: string, share: Share, signal: AbortSignal | undefined): Promise<void> {
    return new Promise((resolve, reject) => {
      const stopWaiting = () => {
        clearTimeout(timer);
        signal?.removeEventListener("abort", giveUp);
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
        reject(signal?.reason ?? this.#rules.tooBusy());
      };
      const timer = setTimeout(giveUp, this.#rules.waitMs);
      signal?.addEventListener("abort", giveUp);
      share.waiting.add(admit);
      this.waiting++;
    });
  }

  /** The longest waiting of the caller who has fewest running. */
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
