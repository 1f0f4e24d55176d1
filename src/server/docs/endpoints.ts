import { z } from "zod";
import type { Method } from "../../catalog/declare.ts";
import { ExecuteRequest } from "../../codemode/request.ts";
import {
  Acceptance,
  AcceptRequest,
  Login,
  LoginRequest,
  Preview,
  PreviewRequest,
  SignInRequest,
} from "../sessions/shapes.ts";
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
    name: "oauth.protected_resource",
    route: "GET /.well-known/oauth-protected-resource",
    summary: "Find the authorization server for /mcp (RFC 9728).",
    open: true,
  },
  {
    name: "oauth.authorization_server",
    route: "GET /.well-known/oauth-authorization-server",
    summary: "Find the OAuth 2.1 endpoints (RFC 8414).",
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
    name: "sessions.login",
    route: "POST /v1/sessions/login",
    summary: "Start a session with a user's password, or with a service account's bearer token.",
    open: true,
    input: LoginRequest,
    output: Login,
  },
  {
    name: "sessions.create",
    route: "POST /v1/sessions",
    summary: "The same as /v1/sessions/login.",
    open: true,
    input: LoginRequest,
    output: Login,
  },
  {
    name: "sessions.sign_in",
    route: "POST /v1/sessions/sign-in",
    summary: "Start an operator's session with the one-time link that serve prints.",
    open: true,
    input: SignInRequest,
    output: Login,
  },
  {
    name: "sessions.logout",
    route: "POST /v1/sessions/logout",
    summary: "End this session, and clear its cookie.",
  },
  {
    name: "invitations.preview",
    route: "POST /v1/invitations/preview",
    summary: "Read what an invitation offers, without using it up.",
    open: true,
    input: PreviewRequest,
    output: Preview,
  },
  {
    name: "invitations.accept",
    route: "POST /v1/invitations/accept",
    summary: "Accept an invitation, as a new user or with a user's login as the bearer token.",
    open: true,
    input: AcceptRequest,
    output: Acceptance,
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
  {
    name: "metrics",
    route: "GET /metrics",
    summary: "Read this instance's figures in Prometheus' format. For the operator only.",
    output: "text/plain",
  },
];
