import type { FastifyInstance } from "fastify";
import { LONGEST_REPLY_BYTES } from "../../codemode/limits.ts";
import type { Dependencies } from "../dependencies.ts";
import { Skills } from "./skills.ts";

export function registerExecute(app: FastifyInstance, dependencies: Dependencies): void {
  app.post("/v1/execute", { onRequest: dependencies.gate.admit }, async (request, reply) => {
    const skills = new Skills(dependencies, reply, "execute", LONGEST_REPLY_BYTES);
    const { json } = await skills.execute(request.body ?? {});
    reply.type("application/json");
    return json;
  });
}
