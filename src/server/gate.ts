import type { FastifyRequest } from "fastify";
import { RateLimiterMemory, type RateLimiterRes } from "rate-limiter-flexible";
import { Authenticator } from "../access/authenticator.ts";
import type { Caller } from "../access/caller.ts";
import type { Runtime } from "../catalog/runtime.ts";
import { ApiError } from "../errors/api-error.ts";
import { sharedByTurn } from "../overload/turns.ts";
import { SessionCookie } from "./sessions/cookie.ts";

declare module "fastify" {
  interface FastifyRequest {
    /** Set on routes that have `gate.admit` as their `onRequest` hook. */
    caller: Caller;
  }
}

/** Lets in requests that carry a live token and are within their caller's rate. */
export class Gate {
  readonly cookie: SessionCookie;
  readonly #authenticate: (token: string) => Promise<Caller>;
  readonly #limiter: RateLimiterMemory | undefined;

  /** A limit of 0 is none. */
  constructor(runtime: Runtime, requestsAMinute: number) {
    this.cookie = new SessionCookie(runtime.services);
    const authenticator = new Authenticator(runtime.store);
    this.#authenticate = sharedByTurn((token) => authenticator.authenticate(token));
    if (requestsAMinute > 0) {
      this.#limiter = new RateLimiterMemory({ points: requestsAMinute, duration: 60 });
    }
  }

  /** An `onRequest` hook, so that a stranger's body is never read. */
  readonly admit = async (request: FastifyRequest): Promise<void> => {
    request.caller = await this.#authenticate(this.#tokenOf(request));
    // By subject, or each new login would bring a new allowance.
    await this.#limiter?.consume(request.caller.subjectId).catch((state: RateLimiterRes) => {
      const message = `This caller may make ${this.#limiter?.points} requests a minute.`;
      throw new ApiError("rate_limited", message, {
        hint: "One program can make many calls in a single request.",
        retryAfterSeconds: Math.ceil(state.msBeforeNext / 1000),
      });
    });
  };

  #tokenOf(request: FastifyRequest): string {
    const bearer = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? "")?.[1];
    const token = bearer ?? this.cookie.read(request);
    if (token) return token;
    throw new ApiError("unauthenticated", "The request has no bearer token.", {
      hint: "Send the header Authorization: Bearer TOKEN.",
    });
  }
}
