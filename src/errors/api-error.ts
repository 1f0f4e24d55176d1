export const STATUS_BY_CODE = {
  invalid_argument: 422,
  unauthenticated: 401,
  permission_denied: 403,
  not_found: 404,
  conflict: 409,
  too_large: 413,
  rate_limited: 429,
  unavailable: 503,
  internal: 500,
} as const;

export type ErrorCode = keyof typeof STATUS_BY_CODE;

export interface FieldError {
  readonly field: string;
  readonly message: string;
}

interface Details {
  readonly hint?: string;
  readonly errors?: readonly FieldError[];
  /** Set when trying again can help. */
  readonly retryAfterSeconds?: number;
  /** Overrides the code's usual HTTP status. */
  readonly status?: number;
  /** For the log alone. */
  readonly cause?: unknown;
}

/** A failure whose message is safe to show the caller. Any other error is shown as `internal`. */
export class ApiError extends Error {
  readonly code: ErrorCode;
  readonly status: number;
  readonly hint: string | undefined;
  readonly errors: readonly FieldError[] | undefined;
  readonly retryAfterSeconds: number | undefined;

  constructor(code: ErrorCode, message: string, details: Details = {}) {
    super(message, { cause: details.cause });
    this.code = code;
    this.status = details.status ?? STATUS_BY_CODE[code];
    this.hint = details.hint;
    this.errors = details.errors;
    this.retryAfterSeconds = details.retryAfterSeconds;
  }

  static from(error: unknown): ApiError {
    if (error instanceof ApiError) return error;
    return new ApiError("internal", "The server failed to answer.", { cause: error });
  }
}

/** The same words for what is absent and what is hidden, so that neither can be told apart. */
export function notFound(noun: string): ApiError {
  return new ApiError("not_found", `No such ${noun}.`);
}

export function invalidArgument(field: string, message: string, hint?: string): ApiError {
  return new ApiError("invalid_argument", `${field}: ${message}`, {
    hint,
    errors: [{ field, message }],
  });
}

export function unavailable(message: string, cause?: unknown): ApiError {
  return new ApiError("unavailable", message, { retryAfterSeconds: 1, cause });
}
