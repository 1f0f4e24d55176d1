import { CommanderError } from "commander";
import { ApiError } from "../errors/api-error.ts";
import { SetupError } from "../errors/setup-error.ts";
import { printableLine } from "./terminal/printable.ts";

const FAILED = 1;
const WRONG_USAGE = 2;

/** The command line itself is wrong, so nothing was tried. */
export class UsageError extends Error {}

export interface Problem {
  readonly code: string;
  readonly detail: string;
  readonly hint?: string | undefined;
  readonly errors?: readonly { readonly field: string; readonly message: string }[];
  readonly request_id?: string;
}

/** The server refused the request, or could not be asked. */
export class RequestFailure extends Error {
  readonly problem: Problem;

  constructor(problem: Problem) {
    super(problem.detail);
    this.problem = problem;
  }
}

/** Writes the failure to stderr and gives the exit code. Only a fault of ours shows a stack. */
export function reportFailure(error: unknown, asJson: boolean): number {
  // Commander has already said its piece.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : WRONG_USAGE;

  if (error instanceof RequestFailure) {
    console.error(asJson ? JSON.stringify(error.problem) : describeProblem(error.problem));
  } else if (isForeseen(error)) {
    console.error(`error: ${printableLine(error.message)}`);
  } else {
    console.error(error);
  }
  return error instanceof UsageError ? WRONG_USAGE : FAILED;
}

function isForeseen(error: unknown): error is Error {
  const isFromSystem = error instanceof Error && "syscall" in error;
  return isFromSystem || [UsageError, SetupError, ApiError].some((kind) => error instanceof kind);
}

function describeProblem({ code, detail, hint, errors = [], request_id }: Problem): string {
  const untold = errors.filter(({ message }) => !detail.includes(message));
  const lines = [
    `error: ${detail} (${code})`,
    ...untold.map(({ field, message }) => `  ${field}: ${message}`),
  ];
  if (hint) lines.push(`hint: ${hint}`);
  if (code === "internal") lines.push(`hint: Look for ${request_id} in the server's log.`);
  return lines.map(printableLine).join("\n");
}
