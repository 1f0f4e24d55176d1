import { createHmac, randomBytes } from "node:crypto";
import type { FastifyInstance } from "fastify";

export const IDENTITY_PATH = "/v1/identity";

export function identityProof(key: string, challenge: string): string {
  return createHmac("sha256", key).update(challenge).digest("hex");
}

/**
 * Lets whoever holds the returned key check that it is talking to this very process. The command
 * line does so before it sends the token saved in the data folder.
 */
export function registerIdentity(app: FastifyInstance): string {
  const key = randomBytes(32).toString("hex");
  app.get<{ Params: { challenge: string } }>(
    `${IDENTITY_PATH}/:challenge`,
    { logLevel: "warn" },
    (request) => identityProof(key, request.params.challenge),
  );
  return key;
}
