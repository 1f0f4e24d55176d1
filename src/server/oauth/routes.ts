import type { FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
import type { Response } from "light-my-request";
import type { Runtime } from "../../catalog/runtime.ts";
import type { Dependencies } from "../dependencies.ts";
import { acceptOnlyForms, formOf } from "../pages/forms.ts";
import { limitByAddress } from "./address-limit.ts";
import { isOwnResource, PATHS } from "./addresses.ts";
import { parseRegistration, registerClient } from "./clients.ts";
import { registerMetadata } from "./discovery.ts";
import { OAuthError, sendOAuthError } from "./oauth-error.ts";
import type { AuthorizationServer } from "./provider.ts";
import { asksOnlyToRead, scopeFor } from "./scopes.ts";
import { registerSignIn } from "./sign-in.ts";
import { sendFailurePage } from "./views.ts";

const REGISTRATION_LIMIT = 16 * 1024;
const REGISTRATIONS_A_MINUTE = 60;
const AUTHORIZATIONS_A_MINUTE = 120;

/** The rest are OpenID Connect's or unknown, and are ignored. The last two are refused. */
const AUTHORIZATION_PARAMETERS = new Set([
  ...["client_id", "redirect_uri", "response_type", "state", "resource", "prompt"],
  ...["code_challenge", "code_challenge_method", "request", "request_uri"],
]);

const RELAYED_HEADERS = ["content-type", "location", "set-cookie", "www-authenticate"];

type Load = () => Promise<AuthorizationServer>;

export function registerOAuth(app: FastifyInstance, dependencies: Dependencies): void {
  const { runtime, allowedOrigins } = dependencies;
  let loading: Promise<AuthorizationServer> | undefined;
  const load: Load = () => {
    loading ??= import("./provider.ts").then((module) => new module.AuthorizationServer(runtime));
    return loading;
  };

  app.register(async (forClients) => {
    forClients.setErrorHandler(sendOAuthError);
    answerListedOrigins(forClients, allowedOrigins);
    registerMetadata(forClients, runtime.services);
    registerRegistration(forClients, runtime);
    forClients.register(async (forms) => registerTokenEndpoints(forms, runtime, load));
  });

  app.register(async (forBrowsers) => {
    forBrowsers.setErrorHandler(sendFailurePage);
    acceptOnlyForms(forBrowsers);
    registerAuthorization(forBrowsers, load);
    registerSignIn(forBrowsers, runtime, async (reply) => (await load()).interaction(reply));
  });
}

function registerRegistration(app: FastifyInstance, { store }: Runtime): void {
  const onRequest = limitByAddress(REGISTRATIONS_A_MINUTE, "registrations");
  app.post(PATHS.register, { onRequest, bodyLimit: REGISTRATION_LIMIT }, async (request, reply) => {
    const registration = parseRegistration(request.body);
    const client = await store.write((db) => registerClient(db, registration));
    return reply.status(201).header("cache-control", "no-store").send(client);
  });
}

function registerAuthorization(app: FastifyInstance, load: Load): void {
  async function authorize(request: FastifyRequest, reply: FastifyReply): Promise<FastifyReply> {
    const given = new URL(request.url, "http://server").searchParams;
    const known = new URLSearchParams(
      [...given].filter(([name]) => AUTHORIZATION_PARAMETERS.has(name)),
    );
    known.set("scope", scopeFor(asksOnlyToRead(given.get("scope"))));
    const response = await (await load()).ask(request, known);
    if (response.statusCode < 400) return relay(reply, response);
    const { error, error_description } = response.json();
    throw new OAuthError(error, error_description);
  }

  const onRequest = limitByAddress(AUTHORIZATIONS_A_MINUTE, "sign-ins");
  app.get(PATHS.authorize, { onRequest, exposeHeadRoute: false }, authorize);
  app.get(`${PATHS.authorize}/:uid`, { exposeHeadRoute: false }, authorize);
}

function registerTokenEndpoints(app: FastifyInstance, { services }: Runtime, load: Load): void {
  acceptOnlyForms(app);

  app.post(PATHS.token, async (request, reply) => {
    const form = formOf(request);
    const isForeign = (resource: string) => !isOwnResource(services.publicUrl, resource);
    if (form.getAll("resource").filter(Boolean).some(isForeign)) {
      throw new OAuthError("invalid_target", `The only resource is ${services.publicUrl}/mcp.`);
    }
    // Clients repeat the scope that they first asked for, which the user may have narrowed.
    if (asksOnlyToRead(form.get("scope"))) form.set("scope", scopeFor(true));
    else form.delete("scope");
    return relay(reply, await (await load()).ask(request, form));
  });

  app.post(PATHS.revoke, async (request, reply) =>
    relay(reply, await (await load()).ask(request, formOf(request))),
  );
}

function relay(reply: FastifyReply, { statusCode, headers, body }: Response): FastifyReply {
  for (const name of RELAYED_HEADERS) {
    if (headers[name]) reply.header(name, headers[name]);
  }
  reply.header("cache-control", "no-store").header("referrer-policy", "no-referrer");
  return reply.status(statusCode).send(headers.location ? undefined : body);
}

/** Lets a client that runs in a browser, and may call `/mcp`, also get its token. */
function answerListedOrigins(app: FastifyInstance, origins: readonly string[]): void {
  app.addHook("onRequest", async ({ headers: { origin = "" } }, reply) => {
    reply.header("vary", "origin");
    if (origins.includes(origin)) reply.header("access-control-allow-origin", origin);
  });
  for (const path of ["/.well-known/oauth-*", PATHS.register, PATHS.token, PATHS.revoke]) {
    app.options(path, (_, reply) => {
      const headers = "authorization, content-type, mcp-protocol-version";
      reply.status(204).header("access-control-allow-headers", headers).send();
    });
  }
}
