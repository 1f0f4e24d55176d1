import type { Reading } from "./expose.ts";

/** Upper bounds, in seconds. */
const BOUNDS = [0.0005, 0.001, 0.0025, 0.01, 0.025, 0.1, 0.25, 1, 2.5, 10, 30, Infinity];

interface Series {
  readonly method: string;
  readonly status: number;
  readonly buckets: number[];
  seconds: number;
}

/** A histogram in plain numbers, since prom-client's hashes its labels for every observation. */
export class RequestTimes {
  readonly #byRoute = new Map<string, Series[]>();

  /** `route` is a pattern, or absent when none matched, so a stranger cannot make new series. */
  add(method: string, route: string | undefined, status: number, seconds: number): void {
    const series = route
      ? this.#seriesFor(method, route, status)
      : this.#seriesFor("any", "unknown", status);
    const bucket = BOUNDS.findIndex((bound) => seconds <= bound);
    series.buckets[bucket] = (series.buckets[bucket] ?? 0) + 1;
    series.seconds += seconds;
  }

  *readings(): Generator<Reading> {
    for (const [route, all] of this.#byRoute) {
      for (const { method, status, buckets, seconds } of all) {
        const labels = { method, route, status };
        let value = 0;
        for (const [index, bound] of BOUNDS.entries()) {
          value += buckets[index] ?? 0;
          const le = bound === Infinity ? "+Inf" : bound;
          yield { suffix: "_bucket", labels: { ...labels, le }, value };
        }
        yield { suffix: "_sum", labels, value: seconds };
        yield { suffix: "_count", labels, value };
      }
    }
  }

  #seriesFor(method: string, route: string, status: number): Series {
    const all = this.#byRoute.get(route) ?? [];
    const found = all.find((series) => series.status === status && series.method === method);
    if (found) return found;
    const series = { method, status, buckets: BOUNDS.map(() => 0), seconds: 0 };
    this.#byRoute.set(route, [...all, series]);
    return series;
  }
}
