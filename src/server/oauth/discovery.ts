import type { FastifyInstance } from "fastify";
import type { Services } from "../../catalog/runtime.ts";
import { PATHS } from "./addresses.ts";
import { AUTH_METHODS, GRANT_TYPES } from "./clients.ts";
import { SCOPES } from "./scopes.ts";

/** Written here, not by the provider, so that looking does not load it. */
export function registerMetadata(app: FastifyInstance, services: Services): void {
  const documents = {
    "oauth-protected-resource": protectedResource,
    "oauth-authorization-server": authorizationServer,
  };
  for (const [name, describe] of Object.entries(documents)) {
    // Clients append the path of the resource or issuer, which a proxy's prefix makes longer.
    for (const suffix of ["", "/*"]) {
      app.get(`/.well-known/${name}${suffix}`, () => describe(services.publicUrl));
    }
  }
}

/** RFC 9728. */
function protectedResource(publicUrl: string): object {
  return {
    resource: `${publicUrl}/mcp`,
    resource_name: "Boxwright",
    resource_documentation: `${publicUrl}/docs`,
    authorization_servers: [publicUrl],
    scopes_supported: SCOPES,
    bearer_methods_supported: ["header"],
  };
}

/** RFC 8414. */
function authorizationServer(publicUrl: string): object {
  return {
    issuer: publicUrl,
    authorization_endpoint: publicUrl + PATHS.authorize,
    token_endpoint: publicUrl + PATHS.token,
    registration_endpoint: publicUrl + PATHS.register,
    revocation_endpoint: publicUrl + PATHS.revoke,
    scopes_supported: SCOPES,
    response_types_supported: ["code"],
    response_modes_supported: ["query"],
    grant_types_supported: GRANT_TYPES,
    code_challenge_methods_supported: ["S256"],
    token_endpoint_auth_methods_supported: AUTH_METHODS,
    revocation_endpoint_auth_methods_supported: AUTH_METHODS,
    authorization_response_iss_parameter_supported: true,
  };
}
