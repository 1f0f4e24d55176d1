import type { FastifyError, FastifyReply, FastifyRequest } from "fastify";
import { ApiError } from "../../errors/api-error.ts";
import { logFault } from "../problems.ts";

/** A refusal in the words of RFC 6749, which is what OAuth clients read. */
export class OAuthError extends ApiError {
  readonly error: string;

  constructor(error: string, description: string) {
    super("invalid_argument", description, { status: 400 });
    this.error = error;
  }
}

export function sendOAuthError(error: unknown, request: FastifyRequest, reply: FastifyReply): void {
  const failure = noteFailure(error, request, reply);
  reply.status(failure.status).send({ error: nameOf(failure), error_description: failure.message });
}

/** Logs what is the server's fault, sets `Retry-After`, and gives what is safe to show. */
export function noteFailure(
  error: unknown,
  request: FastifyRequest,
  reply: FastifyReply,
): ApiError {
  const { statusCode: status = 500, message } = error as FastifyError;
  if (status < 500) return new ApiError("invalid_argument", message, { status });
  const failure = ApiError.from(error);
  if (failure.status >= 500) logFault(request, failure.cause ?? failure, failure.message);
  if (failure.retryAfterSeconds) reply.header("retry-after", failure.retryAfterSeconds);
  return failure;
}

function nameOf(failure: ApiError): string {
  if (failure instanceof OAuthError) return failure.error;
  if (failure.retryAfterSeconds) return "temporarily_unavailable";
  return failure.status >= 500 ? "server_error" : "invalid_request";
}
