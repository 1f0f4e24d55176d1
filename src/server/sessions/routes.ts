import type { FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
import type { z } from "zod";
import { type Session, startTokenSession, startUserSession } from "../../access/sessions.ts";
import { holderOfLink, redeemSignInLink } from "../../access/sign-in-links.ts";
import { invoke } from "../../catalog/invoke.ts";
import type { Db } from "../../catalog/rows.ts";
import { invalidArgument } from "../../errors/api-error.ts";
import type { Dependencies } from "../dependencies.ts";
import { registerInvitations } from "./invitations.ts";
import { LoginExchange, OPEN_ROUTE } from "./login-exchange.ts";
import { checkPasswordLogin } from "./password-login.ts";
import { type Login, LoginRequest, SignInRequest } from "./shapes.ts";

type Start = (db: Db) => Promise<Session>;

export function registerSessions(app: FastifyInstance, dependencies: Dependencies): void {
  const { runtime, gate } = dependencies;
  const { store } = runtime;

  /** Checks what the request presents, before any transaction begins. */
  async function starter(
    request: FastifyRequest,
    { identifier, password }: z.output<typeof LoginRequest>,
  ): Promise<Start> {
    if (identifier === undefined && password === undefined) {
      await gate.admit(request);
      return (db) => startTokenSession(db, request.caller);
    }
    if (identifier === undefined)
      throw invalidArgument("identifier", "is required with a password");
    if (password === undefined) throw invalidArgument("password", "is required");
    const user = await checkPasswordLogin(store, request, { identifier, password });
    return (db) => startUserSession(db, user);
  }

  async function open(
    exchange: LoginExchange<z.ZodObject>,
    name: string,
    start: Start,
  ): Promise<z.input<typeof Login>> {
    const session = await store.write(async (db) => {
      const started = await start(db);
      const { id: result_id, subject_type, subject_id } = started;
      await exchange.record(db, { function: name, subject_type, subject_id, result_id });
      return started;
    });
    return exchange.answer(session);
  }

  async function logIn(request: FastifyRequest, reply: FastifyReply): Promise<object> {
    const exchange = new LoginExchange(LoginRequest, request, reply, gate.cookie);
    return open(exchange, "sessions.login", await starter(request, exchange.input));
  }

  app.post("/v1/sessions", OPEN_ROUTE, logIn);
  app.post("/v1/sessions/login", OPEN_ROUTE, logIn);

  app.post("/v1/sessions/sign-in", OPEN_ROUTE, async (request, reply) => {
    const exchange = new LoginExchange(SignInRequest, request, reply, gate.cookie);
    // A wrong token is refused by a read, so that strangers never queue among the writers.
    await holderOfLink(store.reader, exchange.input.token);
    return open(exchange, "sessions.sign_in", (db) => redeemSignInLink(db, exchange.input.token));
  });

  app.post("/v1/sessions/logout", OPEN_ROUTE, async (request, reply) => {
    if (!request.headers.authorization && gate.cookie.read(request)) gate.cookie.clear(reply);
    await gate.admit(request);
    const origin = { caller: request.caller, requestId: request.id, via: "rest" } as const;
    return invoke(runtime, { fn: runtime.catalog.get("auth.logout"), arguments: {}, ...origin });
  });

  registerInvitations(app, dependencies);
}
