import { McpServer, WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/server";
import Fastify from "fastify";
import { z } from "zod";
import { runOnMonty } from "./monty-program.ts";
import { PreparedQueries } from "./prepared-queries.ts";

// What a competent team would assemble for the same job: the official MCP SDK's stateless server on
// Fastify, Monty in the same process, prepared statements and a hashed-token lookup. It writes no
// log and lists no calls in its reply, both of which favour it.

const [port, database = ""] = process.argv.slice(2);
const queries = new PreparedQueries(database);

const TOOL = {
  description: "Run a Python program.",
  inputSchema: z.object({ code: z.string() }),
};

function serverFor(subjectId: string): McpServer {
  const server = new McpServer({ name: "assembled-stack", version: "1.0.0" });
  server.registerTool("hybridbox_execute", TOOL, ({ code }) => ({
    content: [{ type: "text", text: runOnMonty(code, queries, subjectId) }],
  }));
  return server;
}

const app = Fastify();

app.post("/mcp", async ({ headers, body }, reply) => {
  const subjectId = queries.subjectOf(headers.authorization?.replace(/^Bearer /, "") ?? "");
  if (!subjectId) return reply.status(401).send();

  const server = serverFor(subjectId);
  const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
  await server.connect(transport);
  const request = new Request(`http://${headers.host}/mcp`, {
    method: "POST",
    headers: headers as Record<string, string>,
  });
  const response = await transport.handleRequest(request, { parsedBody: body });
  const json = await response.text();
  await server.close();
  return reply.status(response.status).type("application/json").send(json);
});

await app.listen({ host: "127.0.0.1", port: Number(port) });
