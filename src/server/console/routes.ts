import { randomBytes } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type { FastifyInstance } from "fastify";
import { registerAssets } from "./assets.ts";
import { NONCE_PLACEHOLDER, policyWith } from "./policy.ts";

/** The console's own paths. Any other stays the API's, and gets a problem if it is unknown. */
const PATHS = [
  "/",
  "/sign-in",
  "/invitations/accept",
  "/accounts",
  "/accounts/*",
  "/clients",
  "/users",
  "/audit",
  "/playground",
];

export function registerConsole(app: FastifyInstance): void {
  const dist = dirname(createRequire(import.meta.url).resolve("#dist/cli.js"));
  const pageFile = join(dist, "console", "index.html");
  if (!existsSync(pageFile)) {
    app.log.warn("The console is not built, so it is not served. Run: npm run build");
    return;
  }
  const page = readFileSync(pageFile, "utf8");
  registerAssets(app, join(dist, "console", "assets"));

  for (const path of PATHS) {
    app.get(path, (_, reply) => {
      const nonce = randomBytes(16).toString("base64");
      reply.type("text/html; charset=utf-8").headers({
        "content-security-policy": policyWith(nonce),
        "cache-control": "no-store",
        "cross-origin-opener-policy": "same-origin",
        // A link's one-time token is in the query.
        "referrer-policy": "strict-origin",
        "x-content-type-options": "nosniff",
      });
      return page.replaceAll(NONCE_PLACEHOLDER, nonce);
    });
  }
}
