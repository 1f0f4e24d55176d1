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

export function databaseDown(cause: unknown): ApiError {
  return unavailable("The database is unavailable. Try again shortly.", cause);
}
