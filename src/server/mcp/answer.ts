import type { IncomingHttpHeaders } from "node:http";
import {
  classifyInboundRequest,
  createMcpHandler,
  type JSONRPCRequest,
  SUPPORTED_PROTOCOL_VERSIONS,
  WebStandardStreamableHTTPServerTransport,
} from "@modelcontextprotocol/server";
import { isRecord } from "../../catalog/parse-input.ts";
import type { Skills } from "../execute/skills.ts";
import { MODERN_REVISION, mcpServer } from "./mcp-server.ts";
import { ToolChannel } from "./tool-channel.ts";
import { callTool, isTool } from "./tools.ts";

export interface Post {
  readonly headers: IncomingHttpHeaders;
  readonly body: unknown;
  readonly skills: Skills;
}

export interface Answer {
  readonly status: number;
  /** Empty for a notification. */
  readonly json: string;
}

/** Answers MCP posts of both eras, without state, and always in JSON. */
export async function mcpAnswerer(): Promise<(post: Post) => Promise<Answer>> {
  const legacy = await ToolChannel.open({ era: "legacy" });
  const modern = await ToolChannel.open({ era: "modern", revision: MODERN_REVISION });

  return async (post) => {
    const { body, skills } = post;
    const version = header(post, "mcp-protocol-version");
    const method = header(post, "mcp-method");
    const name = header(post, "mcp-name");
    const route = classifyInboundRequest({
      httpMethod: "POST",
      protocolVersionHeader: version,
      mcpMethodHeader: method,
      mcpNameHeader: name,
      body,
    });

    // Only a call with nothing wrong with it takes the channel. The SDK words every refusal.
    let channel: ToolChannel | undefined;
    if (route.kind === "legacy" && route.reason === "no-claim") {
      if (version === undefined || SUPPORTED_PROTOCOL_VERSIONS.includes(version)) channel = legacy;
    } else if (route.kind === "modern" && route.messageKind === "request") {
      const agrees = method === "tools/call" && name === route.message.params?.name;
      if (version === MODERN_REVISION && agrees) channel = modern;
    }
    if (channel && isToolCall(body)) {
      return { status: 200, json: JSON.stringify(await channel.call(body, skills)) };
    }

    const response = await (route.kind === "legacy" ? serveLegacy(post) : serveModern(post));
    return { status: response.status, json: await response.text() };
  };
}

/** For a body already known to be a JSON-RPC request. */
function isToolCall(body: unknown): body is JSONRPCRequest {
  if (!isRecord(body) || body.method !== "tools/call" || !isRecord(body.params)) return false;
  return isTool(body.params.name);
}

async function serveLegacy(post: Post): Promise<Response> {
  const server = serverFor(post);
  const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
  await server.connect(transport);
  try {
    return await transport.handleRequest(webRequest(post), { parsedBody: post.body });
  } finally {
    await server.close();
  }
}

function serveModern(post: Post): Promise<Response> {
  // The tools never change, so a subscription would be a stream that stays silent.
  const handler = createMcpHandler(() => serverFor(post), {
    legacy: "reject",
    maxSubscriptions: 0,
  });
  return handler.fetch(webRequest(post), { parsedBody: post.body });
}

function serverFor({ skills }: Post) {
  return mcpServer((params, id) => callTool(skills, params, id));
}

/** The SDK refuses a client that does not accept both JSON and event streams; we do not. */
function webRequest(post: Post): Request {
  const headers = new Headers({
    accept: "application/json, text/event-stream",
    "content-type": "application/json",
  });
  for (const name of Object.keys(post.headers)) {
    if (name.startsWith("mcp-")) headers.set(name, header(post, name) ?? "");
  }
  return new Request("http://localhost/mcp", { method: "POST", headers });
}

function header({ headers }: Post, name: string): string | undefined {
  return headers[name]?.toString();
}
