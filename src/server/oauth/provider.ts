import { AsyncLocalStorage } from "node:async_hooks";
import { createPrivateKey, type JsonWebKey, timingSafeEqual } from "node:crypto";
import type { FastifyReply, FastifyRequest } from "fastify";
import { inject, type Response } from "light-my-request";
import Provider, { type Client, type Configuration, errors, type Interaction } from "oidc-provider";
import { hashSecret } from "../../access/tokens.ts";
import type { Runtime } from "../../catalog/runtime.ts";
import { isOwnResource, isRegisteredRedirect, PATHS } from "./addresses.ts";
import { AUTH_METHODS } from "./clients.ts";
import { disconnect } from "./connections.ts";
import { LIFETIMES } from "./lifetimes.ts";
import { SCOPES } from "./scopes.ts";
import { storageFor } from "./storage.ts";

const OFF = { enabled: false };
const ED25519_PKCS8_HEADER = Buffer.from("302e020100300506032b657004220420", "hex");

/** One request on its way through the provider. */
interface Exchange {
  readonly request: FastifyRequest;
  failure?: unknown;
}

/** oidc-provider, set up as a plain OAuth 2.1 server. This module is loaded on first use. */
export class AuthorizationServer {
  readonly #provider: Provider;
  readonly #publicUrl: URL;
  readonly #exchanges = new AsyncLocalStorage<Exchange>();
  readonly #handle: ReturnType<Provider["callback"]>;

  constructor({ store, services }: Runtime) {
    this.#publicUrl = new URL(services.publicUrl);
    const endConnection = (id: string) => {
      const { request } = this.#exchange;
      const event = request.routeOptions.url === PATHS.revoke ? "revoke" : "reuse_detected";
      return store.write((db) => disconnect(db, id, `oauth.${event}`, request.id));
    };
    const provider = new Provider(services.publicUrl, {
      ...configuration(services),
      adapter: storageFor(store, endConnection),
    });
    provider.proxy = true;
    provider.use((context, next) => {
      context.mountPath = this.#publicUrl.pathname.replace(/\/$/, "");
      return next();
    });
    provider.on("server_error", (_, error) => {
      this.#exchange.failure = error;
    });
    adjustClients(provider);
    this.#provider = provider;
    this.#handle = provider.callback();
  }

  get #exchange(): Exchange {
    return this.#exchanges.getStore() as Exchange;
  }

  /**
   * Puts a request to the provider with `parameters` in place of its own, as if it had come to the
   * public address: no header of the caller's decides a URL or whether a cookie is `Secure`.
   */
  async ask(request: FastifyRequest, parameters: URLSearchParams): Promise<Response> {
    const { authorization, cookie } = request.headers;
    const { uid = "" } = request.params as { uid?: string };
    const path = request.routeOptions.url?.replace(":uid", encodeURIComponent(uid));
    const headers = {
      host: this.#publicUrl.host,
      "x-forwarded-proto": this.#publicUrl.protocol.slice(0, -1),
      "content-type": "application/x-www-form-urlencoded",
      ...(authorization && { authorization }),
      ...(cookie && { cookie }),
    };
    const message =
      request.method === "POST"
        ? ({ method: "POST", url: path, payload: String(parameters) } as const)
        : { url: `${path}?${parameters}` };
    const exchange: Exchange = { request };
    const response = await this.#exchanges.run(exchange, async () =>
      inject(this.#handle, { ...message, headers }),
    );
    if (exchange.failure) throw exchange.failure;
    return response;
  }

  /** The authorization that this browser's cookie names, unless it has ended. */
  async interaction({ raw, request }: FastifyReply): Promise<Interaction | undefined> {
    try {
      return await this.#provider.interactionDetails(request.raw, raw);
    } catch (error) {
      if (error instanceof errors.SessionNotFound) return undefined;
      throw error;
    }
  }
}

function configuration({ publicUrl, keyring }: Runtime["services"]): Configuration {
  return {
    routes: { authorization: PATHS.authorize, token: PATHS.token, revocation: PATHS.revoke },
    interactions: { url: (_, { uid }) => `${publicUrl}${PATHS.signIn}/${uid}` },
    cookies: {
      keys: [keyring.derive("oauth cookies").toString("hex")],
      names: { session: "bw_oauth", interaction: "bw_sign_in", resume: "bw_resume" },
    },
    features: {
      devInteractions: OFF,
      dPoP: OFF,
      pushedAuthorizationRequests: OFF,
      rpInitiatedLogout: OFF,
      userinfo: OFF,
      // It compares resources as text. Every token here is for the one resource, checked below.
      resourceIndicators: OFF,
      revocation: {
        enabled: true,
        allowedPolicy: (_, client, token) => client.clientId === token.clientId,
      },
    },
    extraParams: {
      resource(_, resource) {
        const isOwn = (each: string) => isOwnResource(publicUrl, each);
        if (![resource ?? []].flat().every(isOwn)) throw new errors.InvalidTarget();
      },
    },
    // The provider insists on a key for ID tokens, though none is ever issued.
    jwks: { keys: [ed25519Key(keyring.derive("oauth signing"))] },
    clientDefaults: { id_token_signed_response_alg: "EdDSA" },
    clientAuthMethods: [...AUTH_METHODS],
    responseTypes: ["code"],
    scopes: SCOPES,
    pkce: { required: () => true },
    findAccount: (_, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
    issueRefreshToken: () => true,
    rotateRefreshToken: true,
    revokeGrantPolicy: () => true,
    expiresWithSession: () => false,
    ttl: {
      Interaction: LIFETIMES.signIn,
      Session: LIFETIMES.signIn,
      AuthorizationCode: LIFETIMES.code,
      AccessToken: LIFETIMES.accessToken,
      RefreshToken: LIFETIMES.connection,
      Grant: LIFETIMES.connection,
    },
    renderError(context, refusal) {
      context.body = refusal;
    },
    fetch: () => Promise.reject(new Error("The authorization server fetches nothing.")),
  };
}

function ed25519Key(seed: Buffer): JsonWebKey {
  const key = Buffer.concat([ED25519_PKCS8_HEADER, seed]);
  return createPrivateKey({ key, format: "der", type: "pkcs8" }).export({ format: "jwk" });
}

/** Two rules that the provider has no setting for. Each provider has its own `Client` class. */
function adjustClients(provider: Provider): void {
  Object.assign(provider.Client.prototype, {
    redirectUriAllowed(this: Client, uri: string) {
      return isRegisteredRedirect(this.redirectUris ?? [], uri);
    },
    compareClientSecret(this: Client, secret: string) {
      const storedHash = Buffer.from(String(this.clientSecret));
      return timingSafeEqual(storedHash, Buffer.from(hashSecret(secret)));
    },
  });
}
