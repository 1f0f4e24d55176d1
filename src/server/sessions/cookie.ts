import { fastifyCookie } from "@fastify/cookie";
import type { FastifyReply, FastifyRequest } from "fastify";
import type { Session } from "../../access/sessions.ts";
import type { Services } from "../../catalog/runtime.ts";
import { ApiError } from "../../errors/api-error.ts";

/** Carries a browser's login where the page's scripts cannot read it. */
export class SessionCookie {
  readonly #services: Services;

  constructor(services: Services) {
    this.#services = services;
  }

  /** Refuses a request that another page made the browser send with it. */
  read(request: FastifyRequest): string | undefined {
    const token = fastifyCookie.parse(request.headers.cookie ?? "")[this.#name];
    if (token) this.requireSameOrigin(request);
    return token || undefined;
  }

  set(reply: FastifyReply, { token, expires_at }: Pick<Session, "token" | "expires_at">): void {
    const cookie = fastifyCookie.serialize(this.#name, token, {
      path: "/",
      httpOnly: true,
      sameSite: "strict",
      secure: this.#isSecure,
      expires: new Date(expires_at),
    });
    reply.header("set-cookie", cookie);
  }

  clear(reply: FastifyReply): void {
    this.set(reply, { token: "", expires_at: new Date(0).toISOString() });
  }

  /** SameSite is not enough: other ports and sibling subdomains count as the same site. */
  requireSameOrigin(request: FastifyRequest): void {
    if (this.#isSameOrigin(request)) return;
    const message = "The session cookie works only from this server's own pages.";
    throw new ApiError("permission_denied", message, { hint: "Send a bearer token instead." });
  }

  /** Over plain HTTP a browser sends no Sec-Fetch-Site, and an Origin with all but its reads. */
  #isSameOrigin({ headers, method }: FastifyRequest): boolean {
    const { origin, host, "sec-fetch-site": site } = headers;
    if (site !== undefined) return site === "same-origin";
    if (origin === undefined) return method === "GET" || method === "HEAD";
    const own = new URL(this.#services.publicUrl);
    return origin === own.origin || origin === `${own.protocol}//${host}`;
  }

  get #isSecure(): boolean {
    return this.#services.publicUrl.startsWith("https:");
  }

  /** The prefix keeps a sibling subdomain from planting one. */
  get #name(): string {
    return this.#isSecure ? "__Host-boxwright_session" : "boxwright_session";
  }
}
