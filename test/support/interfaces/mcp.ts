import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { Client as V1Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport as V1Transport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { fetchAs, programClient } from "./programs.ts";

const IDENTITY = { name: "boxwright-tests", version: "1" };

/** Connects at the first call, so that a refused token is that call's refusal. */
function clientOn(client, Transport, url, token) {
  let connecting: Promise<void> | undefined;
  async function connected() {
    connecting ??= client.connect(new Transport(new URL("/mcp", url), { fetch: fetchAs(token) }));
    await connecting;
    return client;
  }
  async function tool(name, values) {
    const { content } = await (await connected()).callTool({ name, arguments: values });
    return JSON.parse(content[0].text);
  }
  const execute = (request) => tool("hybridbox_execute", request);
  return programClient(execute, { tool, connected, close: () => client.close() });
}

export function mcpV1Client(url, token) {
  return clientOn(new V1Client(IDENTITY), V1Transport, url, token);
}

export function mcpLegacyClient(url, token) {
  return clientOn(new Client(IDENTITY), StreamableHTTPClientTransport, url, token);
}

export function mcpModernClient(url, token) {
  const client = new Client(IDENTITY, { versionNegotiation: { mode: { pin: "2026-07-28" } } });
  return clientOn(client, StreamableHTTPClientTransport, url, token);
}
