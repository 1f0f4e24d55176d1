import type { FastifyInstance } from "fastify";
import { z } from "zod";
import { explainFunctions, listFunctions } from "../../catalog/discovery.ts";
import { parseInput } from "../../catalog/parse-input.ts";
import type { Dependencies } from "../dependencies.ts";

const Search = z.strictObject({ query: z.string().optional() });

export function registerDiscovery(app: FastifyInstance, { runtime, gate }: Dependencies): void {
  const guarded = { onRequest: gate.admit };

  app.get("/v1/functions", guarded, ({ caller, query }) =>
    listFunctions(runtime, caller, parseInput(Search, query).query),
  );

  app.get<{ Params: { name: string } }>("/v1/functions/:name", guarded, async (request) => {
    const [explanation] = await explainFunctions(runtime, request.caller, [request.params.name]);
    return explanation;
  });
}
