const KB = 1024;
const MB = 1024 * KB;

/** Every limit on programs. Each is a server setting. */
export interface Limits {
  readonly sourceBytes: number;
  readonly nesting: number;
  readonly runSeconds: number;
  /** How long an `atomic` or `dry_run` program may hold its transaction. */
  readonly transactionSeconds: number;
  readonly memoryBytes: number;
  readonly calls: number;
  readonly deletes: number;
  /** The most that a request's `max_deletes` may ask for. */
  readonly deletesCeiling: number;
  readonly printedBytes: number;
  readonly keptBytes: number;
  /** Most sandbox processes at once. */
  readonly sandboxes: number;
  /** Most programs that one caller may have waiting for a sandbox. */
  readonly queuedPrograms: number;
}

export const DEFAULT_LIMITS: Limits = {
  sourceBytes: 200 * KB,
  nesting: 100,
  runSeconds: 30,
  transactionSeconds: 10,
  memoryBytes: 256 * MB,
  calls: 10_000,
  deletes: 50,
  deletesCeiling: 1000,
  printedBytes: MB,
  keptBytes: 4 * MB,
  sandboxes: 12,
  queuedPrograms: 128,
};

/** The longest reply that any interface carries. */
export const LONGEST_REPLY_BYTES = 8_000_000;

export function formatBytes(bytes: number): string {
  if (bytes % MB === 0) return `${bytes / MB} MB`;
  return bytes % KB === 0 ? `${bytes / KB} KB` : `${bytes} bytes`;
}
