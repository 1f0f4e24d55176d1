import { destination, type Logger, pino, stdTimeFunctions } from "pino";

/** Later signals are ignored: under npm, one Ctrl-C arrives twice. */
export function nextStopSignal(): Promise<NodeJS.Signals> {
  return new Promise((resolve) => process.on("SIGTERM", resolve).on("SIGINT", resolve));
}

export function openLog(level: string): Logger {
  const formatters = { level: (label: string) => ({ level: label }) };
  const stderr = destination({ fd: process.stderr.fd, sync: false });
  return pino({ level, formatters, timestamp: stdTimeFunctions.isoTime }, stderr);
}
