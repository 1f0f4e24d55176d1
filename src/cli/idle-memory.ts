import { Session } from "node:inspector/promises";

const CHECK_MS = 5000;
const IDLE_UTILIZATION = 0.02;
const WORTH_A_PAUSE_BYTES = 24 * 1024 * 1024;

/**
 * Gives memory back once a burst of work has passed, which V8 may put off for minutes. The inspector
 * is Node's only way to ask for that without a flag; a session like this one opens no port.
 */
export function releaseMemoryWhenIdle(): void {
  let settledBytes = process.memoryUsage.rss();
  let lastCheck = performance.eventLoopUtilization();

  setInterval(async () => {
    const { utilization } = performance.eventLoopUtilization(lastCheck);
    lastCheck = performance.eventLoopUtilization();
    const growth = process.memoryUsage.rss() - settledBytes;
    if (utilization > IDLE_UTILIZATION || growth < WORTH_A_PAUSE_BYTES) return;

    const session = new Session();
    session.connect();
    await session.post("HeapProfiler.collectGarbage");
    // This still runs inside the inspector's callback, which must return first.
    setImmediate(() => {
      session.disconnect();
      settledBytes = process.memoryUsage.rss();
    });
  }, CHECK_MS).unref();
}
