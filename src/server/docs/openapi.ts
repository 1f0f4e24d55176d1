import { type Catalog, routeOf } from "../../catalog/catalog.ts";
import type { CatalogFunction } from "../../catalog/declare.ts";
import { toJsonSchema } from "../../catalog/json-schemas.ts";
import { VERSION } from "../../version.ts";
import { ENDPOINTS } from "./endpoints.ts";
import { NamedSchemas } from "./named-schemas.ts";
import { describeOperation, type Operation } from "./operation.ts";
import { groupOf, INTRODUCTION, permissionOf } from "./outline.ts";
import { Problem } from "./shapes.ts";

const IDEMPOTENCY_KEY = {
  name: "Idempotency-Key",
  in: "header",
  description:
    "For 24 hours, a repeat with this key writes nothing and gets the first reply, " +
    "with `secrets_withheld: true` in place of any secret.",
  schema: { type: "string", minLength: 1, maxLength: 255 },
};

export function openApiDocument(catalog: Catalog, publicUrl: string): object {
  const operations: Operation[] = [
    ...catalog.functions.map(operationOf),
    ...ENDPOINTS.map((endpoint) => ({ ...endpoint, tag: "server" })),
  ];

  const schemas = new NamedSchemas();
  const paths: Record<string, object> = {};
  for (const operation of operations) {
    const { method, path } = routeOf(operation);
    paths[path] = { ...paths[path], [method.toLowerCase()]: describeOperation(operation, schemas) };
  }
  const problem = { schema: schemas.refer(toJsonSchema(Problem, "output")) };

  return {
    openapi: "3.1.0",
    info: {
      title: "Boxwright",
      version: VERSION,
      description: INTRODUCTION,
      license: { name: "MIT", identifier: "MIT" },
    },
    servers: [{ url: publicUrl }],
    security: [{ bearer: [] }],
    tags: [...new Set(operations.map(({ tag }) => tag))].map((name) => ({ name })),
    paths,
    components: {
      securitySchemes: { bearer: { type: "http", scheme: "bearer" } },
      parameters: { IdempotencyKey: IDEMPOTENCY_KEY },
      responses: {
        Problem: {
          description: "An RFC 9457 problem.",
          content: { "application/problem+json": problem },
        },
      },
      schemas: schemas.byName,
    },
  };
}

function operationOf(fn: CatalogFunction): Operation {
  const permission = `Permission: ${permissionOf(fn)}.`;
  return {
    name: fn.name,
    route: fn.route,
    summary: fn.summary,
    description: fn.notes ? `${fn.notes}\n\n${permission}` : permission,
    input: fn.input,
    output: fn.output,
    tag: groupOf(fn),
    takesIdempotencyKey: fn.writes,
  };
}
