import { z } from "zod";
import type { Method } from "../../catalog/declare.ts";
import { ExecuteRequest } from "../../codemode/request.ts";
import { ExecuteReply, Explanation, FunctionList, JsonRpc, Probe } from "./shapes.ts";

export interface Endpoint {
  /** The OpenAPI operation id. */
  readonly name: string;
  readonly route: `${Method} /${string}`;
  readonly summary: string;
  /** Set when it needs no token. */
  readonly open?: boolean;
  /** Path, query and body parameters together. */
  readonly input?: z.ZodObject;
  /** The JSON that it answers with, or the media type of a text. Any JSON object by default. */
  readonly output?: z.ZodType | `text/${string}`;
}

/** The routes that are no function's. An entry here lists one in `/openapi.json` and `/docs`. */
export const ENDPOINTS: readonly Endpoint[] = [
  {
    name: "execute",
    route: "POST /v1/execute",
    summary: "Run a Python program that calls functions. A failed program is still HTTP 200.",
    input: ExecuteRequest,
    output: ExecuteReply,
  },
  {
    name: "mcp",
    route: "POST /mcp",
    summary: "Code mode over MCP (Streamable HTTP, stateless).",
    input: JsonRpc,
  },
  {
    name: "a2a",
    route: "POST /rpc",
    summary: "Code mode over A2A JSON-RPC, versions 0.3 and 1.0.",
    input: JsonRpc,
  },
  {
    name: "agent_card",
    route: "GET /.well-known/agent-card.json",
    summary: "Read the A2A agent card.",
    open: true,
  },
  {
    name: "functions.list",
    route: "GET /v1/functions",
    summary: "List the functions that you may use.",
    input: z.object({ query: z.string().optional().describe("Words to search for") }),
    output: FunctionList,
  },
  {
    name: "functions.explain",
    route: "GET /v1/functions/{name}",
    summary: "Explain one function.",
    input: z.object({ name: z.string().describe("Such as accounts.get") }),
    output: Explanation,
  },
  {
    name: "health",
    route: "GET /healthz",
    summary: "Check that the process answers.",
    open: true,
    output: Probe,
  },
  {
    name: "readiness",
    route: "GET /readyz",
    summary: "Check that the database answers too.",
    open: true,
    output: Probe,
  },
];
