import { Readable } from "node:stream";
import type { FastifyInstance, FastifyReply } from "fastify";
import { routeOf } from "../../catalog/catalog.ts";
import { CsvExport } from "../../catalog/csv-export.ts";
import type { CatalogFunction } from "../../catalog/declare.ts";
import { resultJson } from "../../catalog/encoded-page.ts";
import { takesFile } from "../../catalog/file-turns.ts";
import { invoke } from "../../catalog/invoke.ts";
import { acceptCsvBodies, BODY_LIMIT, IMPORT_BODY_LIMIT } from "../bodies.ts";
import type { Dependencies } from "../dependencies.ts";
import { argumentReader } from "./arguments.ts";

/** One route for each function. */
export function registerRest(app: FastifyInstance, dependencies: Dependencies): void {
  app.register(async (scope) => {
    acceptCsvBodies(scope);
    for (const fn of dependencies.runtime.catalog.functions) addRoute(scope, dependencies, fn);
  });
}

function addRoute(
  app: FastifyInstance,
  { runtime, gate }: Dependencies,
  fn: CatalogFunction,
): void {
  const { method, path } = routeOf(fn);
  const readArguments = argumentReader(fn);

  app.route({
    method,
    url: path.replace(/{(\w+)}/g, ":$1"),
    bodyLimit: takesFile(fn) ? IMPORT_BODY_LIMIT : BODY_LIMIT,
    onRequest: gate.admit,
    async handler(request, reply) {
      reply.header("x-request-id", request.id);
      if (fn.secrets) reply.header("cache-control", "no-store");
      const result = await invoke(runtime, {
        fn,
        arguments: readArguments(request),
        caller: request.caller,
        requestId: request.id,
        via: "rest",
        idempotencyKey: request.headers["idempotency-key"]?.toString(),
      });
      if (result instanceof CsvExport) return download(reply, fn, result);
      reply.header("content-type", "application/json; charset=utf-8");
      return resultJson(result);
    },
  });
}

function download(reply: FastifyReply, fn: CatalogFunction, file: CsvExport): Readable {
  const [group] = fn.name.split(".");
  reply.type("text/csv; charset=utf-8");
  reply.header("content-disposition", `attachment; filename="${group}.csv"`);
  return Readable.from(file.chunks, { objectMode: false });
}
