import { pause } from "../async/event-loop.ts";
import { nativeFunctions, toFloat, valueError } from "../runtime/index.ts";
import { float, type Members } from "./declare.ts";

/** Whole milliseconds, like the wall clock: programs get no finer timer. */
const steadyClock = () => float(Math.floor(performance.now()) / 1000);

export const time: Members = nativeFunctions({
  "time()": () => float(Date.now() / 1000),
  "time_ns()": () => BigInt(Date.now()) * 1_000_000n,
  "monotonic()": steadyClock,
  "perf_counter()": steadyClock,
  "sleep(seconds, /)": (seconds) => {
    if (!(toFloat(seconds) >= 0)) throw valueError("sleep length must be non-negative");
    pause(toFloat(seconds) * 1000);
  },
});
