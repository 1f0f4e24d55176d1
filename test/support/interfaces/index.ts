import { a2aClient, legacyA2aClient } from "./a2a.ts";
import { cliClient } from "./cli.ts";
import { mcpLegacyClient, mcpModernClient, mcpV1Client } from "./mcp.ts";
import { executeClient } from "./programs.ts";
import { restClient } from "./rest.ts";

/**
 * Every way to call a function. Each takes `(url, token)` and gives, perhaps as a promise,
 * `{ call(name, values), close?() }`, where `call` returns the result or throws a `Refusal`.
 */
export const INTERFACES = {
  REST: restClient,
  "/v1/execute": executeClient,
  "A2A 0.3": legacyA2aClient,
  "A2A 1.0": a2aClient,
  "MCP, v1 client": mcpV1Client,
  "MCP 2025, v2 client": mcpLegacyClient,
  "MCP 2026, v2 client": mcpModernClient,
  "the command line": cliClient,
};
