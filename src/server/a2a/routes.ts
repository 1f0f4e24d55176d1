import type { FastifyInstance } from "fastify";
import { LONGEST_REPLY_BYTES } from "../../codemode/limits.ts";
import type { Dependencies } from "../dependencies.ts";
import { jsonRpcRoute } from "../execute/json-rpc-route.ts";
import { Skills } from "../execute/skills.ts";
import { agentCard } from "./agent-card.ts";
import { answerA2a } from "./answer.ts";
import { Exchange } from "./exchange.ts";

export function registerA2a(app: FastifyInstance, dependencies: Dependencies): void {
  const card = () => agentCard(dependencies.runtime.services.publicUrl);
  app.get("/.well-known/agent-card.json", card);
  app.get("/.well-known/agent.json", card);

  jsonRpcRoute(app, dependencies, "/rpc", {
    async handler({ headers, body }, reply) {
      const skills = new Skills(dependencies, reply, "a2a", LONGEST_REPLY_BYTES);
      const version = headers["a2a-version"]?.toString();
      const json = await answerA2a(new Exchange(skills, card), body, version);
      skills.throwIfOverloaded();
      reply.type("application/json");
      return json;
    },
  });
}
