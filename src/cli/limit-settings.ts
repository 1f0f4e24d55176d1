import { DEFAULT_LIMITS, type Limits } from "../codemode/limits.ts";
import type { Setting } from "./settings.ts";
import { seconds, wholeNumber } from "./value-readers.ts";

const KB = 1024;
const MB = 1024 * KB;

type Entry = [key: string, help: string, read: (text: string) => number, unit?: number];

const LIMITS: Record<keyof Limits, Entry> = {
  runSeconds: ["maxRunSeconds", "How long a program may run", seconds],
  transactionSeconds: [
    "maxTransactionSeconds",
    "How long an atomic program or a dry run may hold its transaction",
    seconds,
  ],
  sourceBytes: ["maxSourceKb", "The size of a program's source", wholeNumber(1), KB],
  nesting: ["maxNesting", "How deep a program's source may nest", wholeNumber(1)],
  memoryBytes: ["maxMemoryMb", "A program's memory", wholeNumber(32), MB],
  calls: ["maxCalls", "Function calls in one program", wholeNumber(0)],
  deletes: ["maxDeletes", "Deletes, revokes and replaced passwords in one program", wholeNumber(0)],
  deletesCeiling: ["maxDeletesCeiling", "The most that max_deletes may ask for", wholeNumber(0)],
  printedBytes: ["maxPrintedKb", "Text that one program prints", wholeNumber(1), KB],
  keptBytes: ["maxKeptKb", "Variables kept in one session", wholeNumber(1), KB],
  sandboxes: ["maxSandboxes", "Sandbox processes at once", wholeNumber(2)],
  queuedPrograms: ["maxQueuedPrograms", "Programs that one caller has waiting", wholeNumber(0)],
};

/** A setting for each limit on programs. */
export const LIMIT_SETTINGS: Record<string, Setting<number>> = Object.fromEntries(
  Object.entries(LIMITS).map(([limit, [key, help, read, unit = 1]]) => [
    key,
    { takes: "number", help, default: DEFAULT_LIMITS[limit as keyof Limits] / unit, read },
  ]),
);

export function limitsFrom(values: Readonly<Record<string, unknown>>): Partial<Limits> {
  return Object.fromEntries(
    Object.entries(LIMITS).map(([limit, [key, , , unit = 1]]) => [
      limit,
      Number(values[key]) * unit,
    ]),
  );
}
