import { Readable } from "node:stream";
import type { FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
import { BodyBudget } from "../overload/body-budget.ts";

const MOST_CONNECTIONS = 10_000;

/** A body this small costs no more than its connection, and is never refused for want of room. */
const SMALL_BYTES = 16 * 1024;

/** One body's part of the budget. It lasts until the caller has gone and the handler has ended. */
class Reservation {
  handling: unknown;

  readonly #budget: BodyBudget;
  readonly #caller: string | undefined;
  #bytes = 0;
  #isOver = false;

  constructor(budget: BodyBudget, request: FastifyRequest, reply: FastifyReply) {
    this.#budget = budget;
    this.#caller = request.caller?.subjectId;
    const { socket } = request.raw;
    const end = () => {
      socket.off("close", end);
      Promise.allSettled([this.handling]).then(() => this.#release());
    };
    // The reply to a pipelined request hears nothing of its connection closing.
    socket.once("close", end);
    reply.raw.once("close", end);
    this.#isOver = socket.destroyed;
  }

  growTo(bytes: number): void {
    if (this.#isOver || bytes <= SMALL_BYTES) return;
    this.#budget.take(this.#caller, bytes - this.#bytes);
    this.#bytes = bytes;
  }

  #release(): void {
    this.#budget.giveBack(this.#caller, this.#bytes);
    this.#bytes = 0;
    this.#isOver = true;
  }
}

/** Bounds the memory that requests can hold, by refusing a body before it is read. */
export function limitLoad(app: FastifyInstance): void {
  app.server.maxConnections = MOST_CONNECTIONS;
  const budget = new BodyBudget();
  const reservations = new WeakMap<FastifyRequest, Reservation>();

  app.addHook("preParsing", (request, reply, body, done) => {
    const isChunked = request.headers["transfer-encoding"] !== undefined;
    const declared = Number(request.headers["content-length"] ?? 0);
    // One that is over its route's limit is about to be refused as `too_large`.
    if (!isChunked && (declared <= SMALL_BYTES || declared > request.routeOptions.bodyLimit)) {
      return done();
    }
    const reservation = new Reservation(budget, request, reply);
    reservations.set(request, reservation);
    reservation.growTo(declared);
    done(null, isChunked ? Readable.from(counted(body, reservation), { objectMode: false }) : body);
  });

  app.addHook("onRoute", (route) => {
    if (route.method === "GET" || route.method === "HEAD") return;
    const { handler } = route;
    route.handler = function (request, reply) {
      const handling = handler.call(this, request, reply);
      const reservation = reservations.get(request);
      if (reservation && handling instanceof Promise) reservation.handling = handling;
      return handling;
    };
  });
}

/** A refusal must leave the connection open, to be answered on. */
async function* counted(body: Readable, reservation: Reservation): AsyncGenerator<Buffer> {
  let bytes = 0;
  for await (const chunk of body.iterator({ destroyOnReturn: false })) {
    bytes += chunk.length;
    reservation.growTo(bytes);
    yield chunk;
  }
}
