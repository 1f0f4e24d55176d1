import { STATUS_CODES } from "node:http";
import type { FastifyError, FastifyReply, FastifyRequest } from "fastify";
import { ApiError } from "../errors/api-error.ts";

/** Answers with an RFC 9457 problem. What is not safe to show goes to the log alone. */
export function sendProblem(error: unknown, request: FastifyRequest, reply: FastifyReply): void {
  const problem = translate(error, request);
  const { status, code, message, hint, errors, retryAfterSeconds } = problem;
  if (status >= 500) logFault(request, problem.cause ?? problem, message);
  if (retryAfterSeconds !== undefined) reply.header("retry-after", retryAfterSeconds);
  if (status === 401 && !reply.hasHeader("www-authenticate")) {
    reply.header("www-authenticate", "Bearer");
  }
  const title = STATUS_CODES[status];
  const body = { status, title, detail: message, code, request_id: request.id, hint, errors };
  reply.status(status).type("application/problem+json").send(body);
}

export function logFault(request: FastifyRequest, err: unknown, message: string): void {
  request.log.error({ request_id: request.id, err }, message);
}

function translate(error: unknown, request: FastifyRequest): ApiError {
  if (error instanceof ApiError) return error;
  const { statusCode: status, message } = error as FastifyError;
  if (status === 413) {
    const limit = request.routeOptions.bodyLimit;
    return new ApiError("too_large", `The body is larger than the limit of ${limit} bytes.`);
  }
  if (status === 415) {
    return new ApiError("invalid_argument", "The body's Content-Type is not supported.", {
      status,
      hint: "Send application/json, or text/csv to an import.",
    });
  }
  if (status && status < 500) return new ApiError("invalid_argument", message, { status });
  return ApiError.from(error);
}
