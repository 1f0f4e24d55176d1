export interface Timing {
  readonly perSecond: number;
  readonly medianMs: number;
}

/** One way to do a piece of work. */
export interface Contender {
  readonly name: string;
  /** Does the work once, and gives its result without the interface's wrapping. */
  answer(): Promise<unknown>;
  /** Repeats the work. Throws if any repeat goes wrong. */
  run(seconds: number, connections: number): Promise<Timing>;
}

/** Repeats each step, all side by side, until the time is up. Each runs at least once. */
export async function repeatFor(
  seconds: number,
  steps: readonly (() => Promise<unknown>)[],
): Promise<Timing> {
  const latencies: number[] = [];
  const start = performance.now();
  await Promise.all(
    steps.map(async (step) => {
      do {
        latencies.push(await millisecondsOf(step));
      } while (performance.now() - start < seconds * 1000);
    }),
  );
  const elapsedSeconds = (performance.now() - start) / 1000;
  return { perSecond: latencies.length / elapsedSeconds, medianMs: median(latencies) };
}

export async function millisecondsOf(step: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await step();
  return performance.now() - start;
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (Number(sorted[Math.floor(middle)]) + Number(sorted[Math.ceil(middle)])) / 2;
}
