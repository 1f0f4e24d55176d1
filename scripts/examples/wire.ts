import { type RestRequest, restRequest } from "../../src/catalog/rest-request.ts";
import { catalog } from "../../src/functions/index.ts";
import type { CallFunction } from "./customer.ts";

/** A server, and the token to call it with. */
export interface Peer {
  readonly url: string;
  readonly token: string;
}

export interface Envelope {
  readonly status: string;
  readonly result: { readonly last_value: unknown };
}

export interface McpReply {
  readonly result: { readonly content: readonly [{ readonly text: string }] };
}

/** One of the ways in which a program travels. */
export interface Transport {
  readonly path: string;
  wrap(program: object): object;
  unwrap(reply: unknown): Envelope;
}

const JSON_RPC = { jsonrpc: "2.0", id: "example" };

export const EXECUTE: Transport = {
  path: "/v1/execute",
  wrap: (program) => program,
  unwrap: (reply) => reply as Envelope,
};

export const A2A: Transport = {
  path: "/rpc",
  wrap(data) {
    const parts = [{ kind: "data", data }];
    const message = { kind: "message", messageId: "example", role: "user", parts };
    return { ...JSON_RPC, method: "message/send", params: { message } };
  },
  unwrap: (reply) => (reply as { result: { parts: [{ data: Envelope }] } }).result.parts[0].data,
};

export const MCP: Transport = {
  path: "/mcp",
  wrap: (program) => ({
    ...JSON_RPC,
    method: "tools/call",
    params: { name: "hybridbox_execute", arguments: program },
  }),
  unwrap: (reply) => JSON.parse((reply as McpReply).result.content[0].text),
};

export function programRequest(transport: Transport, program: object): RestRequest {
  return { method: "POST", path: transport.path, body: JSON.stringify(transport.wrap(program)) };
}

/** Throws for a program that failed. */
export function completed(envelope: Envelope): Envelope {
  if (envelope.status === "completed") return envelope;
  throw new Error(`The program failed: ${JSON.stringify(envelope)}`);
}

export function headersFor({ token }: Peer): Record<string, string> {
  return {
    authorization: `Bearer ${token}`,
    accept: "application/json, text/event-stream",
    "content-type": "application/json",
  };
}

/** The JSON of the reply, or `{csv}` for a download. Throws for a refusal. */
export async function send(peer: Peer, { method, path, body }: RestRequest): Promise<unknown> {
  const response = await fetch(peer.url + path, { method, body, headers: headersFor(peer) });
  if (!response.ok) throw new Error(`${method} ${path} was refused: ${await response.text()}`);
  const isDownload = response.headers.has("content-disposition");
  return isDownload ? { csv: await response.text() } : response.json();
}

export function restCaller(peer: Peer): CallFunction {
  return (name, values) => send(peer, restRequest(catalog.get(name).route, values));
}
