/** Runs callbacks in the order that asyncio's loop does, since a program's output shows it. */
import { perRun } from "../runtime/index.ts";

interface Timer {
  readonly due: number;
  readonly callback: () => void;
}

export function pause(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

class EventLoop {
  isRunning = false;
  private ready: (() => void)[] = [];
  private timers: Timer[] = [];

  soon(callback: () => void): void {
    this.ready.push(callback);
  }

  after(milliseconds: number, callback: () => void): void {
    const due = performance.now() + milliseconds;
    const at = this.timers.findLastIndex((timer) => timer.due <= due) + 1;
    this.timers.splice(at, 0, { due, callback });
  }

  /** With nothing left to happen this waits for ever, as CPython does, until the time limit. */
  runUntil(isFinished: () => boolean): void {
    while (!isFinished()) {
      if (this.ready.length === 0) {
        pause((this.timers[0]?.due ?? Number.POSITIVE_INFINITY) - performance.now());
      }
      const now = performance.now();
      const waiting = this.timers.findIndex(({ due }) => due > now);
      const rung = this.timers.splice(0, waiting < 0 ? this.timers.length : waiting);
      const batch = this.ready.concat(rung.map(({ callback }) => callback));
      this.ready = [];
      for (const callback of batch) callback();
    }
  }

  close(): void {
    this.isRunning = false;
    this.ready = [];
    this.timers = [];
  }
}

export const eventLoop = perRun(() => new EventLoop());
