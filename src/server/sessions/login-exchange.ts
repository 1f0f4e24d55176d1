import type { FastifyReply, FastifyRequest } from "fastify";
import type { z } from "zod";
import type { Session } from "../../access/sessions.ts";
import { recordEvent } from "../../catalog/audit.ts";
import { parseInput } from "../../catalog/parse-input.ts";
import type { Db, Row } from "../../catalog/rows.ts";
import type { SessionCookie } from "./cookie.ts";
import type { Login } from "./shapes.ts";

/** Strangers reach these routes, and have little to say. */
export const OPEN_ROUTE = { bodyLimit: 16 * 1024 };

type Event = Pick<Row<"audit_events">, "function" | "subject_type" | "subject_id"> &
  Partial<Row<"audit_events">>;

/** One request that may end in a login. */
export class LoginExchange<Schema extends z.ZodObject> {
  readonly input: z.output<Schema>;
  readonly #reply: FastifyReply;
  /** Set when the login goes into the cookie. */
  readonly #cookie: SessionCookie | undefined;

  constructor(schema: Schema, request: FastifyRequest, reply: FastifyReply, cookie: SessionCookie) {
    reply.header("x-request-id", request.id).header("cache-control", "no-store");
    this.input = parseInput(schema, request.body ?? {});
    this.#reply = reply;
    this.#cookie = this.input.cookie ? cookie : undefined;
    this.#cookie?.requireSameOrigin(request);
  }

  record(db: Db, event: Event): Promise<void> {
    const origin = { request_id: this.#reply.request.id, interface: "rest" };
    return recordEvent(db, { ...origin, arguments: "{}", ...event });
  }

  answer(session: Session): z.input<typeof Login> {
    this.#cookie?.set(this.#reply, session);
    const session_token = this.#cookie ? undefined : session.token;
    return { session_id: session.id, session_token, expires_at: session.expires_at };
  }
}
