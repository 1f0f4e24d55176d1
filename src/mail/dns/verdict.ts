import type { ExpectedRecord } from "./records.ts";

export const STATUSES = ["ok", "missing", "wrong", "unknown"] as const;

/** What DNS held for one record, and what to do about it. */
export interface Verdict {
  readonly status: (typeof STATUSES)[number];
  readonly observed: string[];
  readonly fix: string | null;
}

export function ok(observed: string[]): Verdict {
  return { status: "ok", observed, fix: null };
}

export function wrong(observed: string[], fix: string): Verdict {
  return { status: "wrong", observed, fix };
}

export function missing({ type, name, value, priority }: ExpectedRecord): Verdict {
  const what = type === "MX" ? `an MX record of priority ${priority}` : "a TXT record";
  return {
    status: "missing",
    observed: [],
    fix: `Add ${what} at ${name} with the value: ${value}`,
  };
}

export function unknown(reason: string): Verdict {
  const fix = `DNS gave no answer (${reason}). Check again later; if it lasts, check the domain's name servers.`;
  return { status: "unknown", observed: [], fix };
}
