import type { FastifyInstance } from "fastify";
import type { Dependencies } from "../dependencies.ts";
import { jsonRpcRoute } from "../execute/json-rpc-route.ts";
import { Skills } from "../execute/skills.ts";
import { mcpAnswerer } from "./answer.ts";
import { REPLY_BYTES } from "./tools.ts";

const EVENT_STREAM = "text/event-stream";

export async function registerMcp(app: FastifyInstance, dependencies: Dependencies): Promise<void> {
  const { services } = dependencies.runtime;
  const answer = await mcpAnswerer();

  jsonRpcRoute(app, dependencies, "/mcp", {
    challenge: () =>
      `Bearer resource_metadata="${services.publicUrl}/.well-known/oauth-protected-resource"`,

    async handler({ headers, body = null }, reply) {
      const skills = new Skills(dependencies, reply, "mcp", REPLY_BYTES);
      const { status, json } = await answer({ headers, body, skills });
      // In a batch, other calls may have run, and their replies must not be lost.
      if (!Array.isArray(body)) skills.throwIfOverloaded();
      reply.status(status);
      if (status === 200 && acceptsOnlyEvents(headers.accept)) {
        reply.type(EVENT_STREAM);
        return `event: message\ndata: ${json}\n\n`;
      }
      reply.type("application/json");
      return json;
    },
  });
}

function acceptsOnlyEvents(accept = ""): boolean {
  return accept.includes(EVENT_STREAM) && !/application\/(json|\*)|\*\/\*/.test(accept);
}
