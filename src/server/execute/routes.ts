import type { FastifyInstance, FastifyRequest } from "fastify";
import { isRecord } from "../../catalog/parse-input.ts";
import { LONGEST_REPLY_BYTES } from "../../codemode/limits.ts";
import type { Dependencies } from "../dependencies.ts";
import { Skills } from "./skills.ts";

export function registerExecute(app: FastifyInstance, dependencies: Dependencies): void {
  app.post("/v1/execute", { onRequest: dependencies.gate.admit }, async (request, reply) => {
    const skills = new Skills(dependencies, reply, "execute", LONGEST_REPLY_BYTES);
    const { json } = await skills.execute(executeRequestOf(request));
    reply.type("application/json");
    return json;
  });
}

/** The header that makes any other write safe to repeat does so here too. */
function executeRequestOf({ body, headers }: FastifyRequest): unknown {
  const key = headers["idempotency-key"];
  if (key === undefined || !isRecord(body)) return body ?? {};
  return { ...body, idempotency_key: body.idempotency_key ?? key };
}
