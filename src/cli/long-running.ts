import { type Logger, pino, stdTimeFunctions } from "pino";

const FLUSH_MS = 20;
const MOST_UNWRITTEN = 4 * 1024 * 1024;

/** Later signals are ignored: under npm, one Ctrl-C arrives twice. */
export function nextStopSignal(): Promise<NodeJS.Signals> {
  return new Promise((resolve) => process.on("SIGTERM", resolve).on("SIGINT", resolve));
}

/**
 * JSON lines on standard error, written in batches. Lines that a full disk or a stalled reader
 * cannot take are dropped. Pino's own stream would end the process on one, and grow without limit
 * on the other.
 */
export function openLog(level: string): Logger {
  const { stderr } = process;
  let batch = "";

  function flush(): void {
    if (batch && stderr.writableLength < MOST_UNWRITTEN) stderr.write(batch);
    batch = "";
  }

  function write(line: string): void {
    if (!batch) setTimeout(flush, FLUSH_MS).unref();
    batch += line;
  }

  stderr.on("error", () => {});
  process.on("exit", flush);
  const formatters = { level: (label: string) => ({ level: label }) };
  return pino({ level, formatters, timestamp: stdTimeFunctions.isoTime }, { write });
}
