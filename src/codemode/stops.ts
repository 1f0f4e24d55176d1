import { ApiError } from "../errors/api-error.ts";
import type { ProgramError } from "../python/contract.ts";
import { formatBytes, type Limits } from "./limits.ts";

/**
 * Ends a program from outside. Unlike a failed call, the program cannot catch it. As an `ApiError`,
 * it is a refusal and not a fault to the audit trail, and to a caller whose program never started.
 */
export class Stop extends ApiError {
  readonly error: ProgramError;

  constructor(error: Omit<ProgramError, "line">, line: number | null = null) {
    super(error.code === "limit_exceeded" ? "too_large" : "unavailable", error.message);
    this.error = { ...error, line };
  }

  at(line: number): Stop {
    return new Stop(this.error, line);
  }
}

export function limitExceeded(limit: string, hint?: string): Stop {
  const message = `The program passed the limit on ${limit}.`;
  return new Stop({ code: "limit_exceeded", type: "LimitExceeded", message, hint });
}

export function memoryExceeded({ memoryBytes }: Limits, hint?: string): Stop {
  return limitExceeded(`memory (${formatBytes(memoryBytes)})`, hint);
}

export function interrupted(message: string): Stop {
  return new Stop({ code: "unavailable", type: "Interrupted", message });
}
