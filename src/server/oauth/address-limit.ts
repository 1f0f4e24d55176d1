import type { FastifyRequest } from "fastify";
import { RateLimiterMemory, type RateLimiterRes } from "rate-limiter-flexible";
import { ApiError } from "../../errors/api-error.ts";

/** An `onRequest` hook for a route on which a stranger makes a row. */
export function limitByAddress(
  requestsAMinute: number,
  noun: string,
): (request: FastifyRequest) => Promise<void> {
  const limiter = new RateLimiterMemory({ points: requestsAMinute, duration: 60 });
  return async (request) => {
    await limiter.consume(request.ip).catch((state: RateLimiterRes) => {
      const message = `An address may start ${requestsAMinute} ${noun} a minute. Try again shortly.`;
      const retryAfterSeconds = Math.ceil(state.msBeforeNext / 1000);
      throw new ApiError("rate_limited", message, { retryAfterSeconds });
    });
  };
}
