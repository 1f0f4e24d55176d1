import { ApiError, unavailable } from "../errors/api-error.ts";

// What callers are told when either database refuses a statement. Handlers check first to give
// better words; the constraints settle races.

export function duplicateRow(cause: unknown): ApiError {
  return new ApiError("conflict", "That already exists.", { cause });
}

export function brokenReference(cause: unknown): ApiError {
  const message = "Something that this depends on is gone, or something still depends on it.";
  return new ApiError("conflict", message, { cause });
}

export function databaseBusy(cause: unknown): ApiError {
  return unavailable("The database is busy with other writes. Try again.", cause);
}

/** The database cannot be reached, or cannot store more. */
export class DatabaseDown extends ApiError {
  constructor(cause: unknown, message = "The database is unavailable. Try again shortly.") {
    super("unavailable", message, { retryAfterSeconds: 1, cause });
  }
}

/** The one failure after which a write may have been made. */
export class CommitInDoubt extends DatabaseDown {
  constructor(cause: unknown) {
    super(cause, "The database went away while committing, so the change may or may not be saved.");
  }
}

export function transactionLost(cause: unknown): ApiError {
  return unavailable("The database rolled these writes back. Try again.", cause);
}
