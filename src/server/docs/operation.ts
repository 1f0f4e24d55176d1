import { z } from "zod";
import { routeOf } from "../../catalog/catalog.ts";
import { CsvFile } from "../../catalog/csv-export.ts";
import { type JsonSchema, propertiesOf, toJsonSchema } from "../../catalog/json-schemas.ts";
import type { Endpoint } from "./endpoints.ts";
import type { NamedSchemas } from "./named-schemas.ts";

export interface Operation extends Endpoint {
  readonly tag: string;
  readonly description?: string;
  readonly takesIdempotencyKey?: boolean;
}

const TEXT = { schema: { type: "string" } };

/** An OpenAPI operation object. */
export function describeOperation(operation: Operation, schemas: NamedSchemas): object {
  const { parameters, requestBody } = describeInput(operation, schemas);
  if (operation.takesIdempotencyKey) {
    parameters.push({ $ref: "#/components/parameters/IdempotencyKey" });
  }
  const problem = { $ref: "#/components/responses/Problem" };
  return {
    operationId: operation.name,
    tags: [operation.tag],
    summary: operation.summary,
    description: operation.description,
    security: operation.open ? [] : undefined,
    parameters,
    requestBody,
    responses: {
      200: { description: "The result.", content: describeOutput(operation, schemas) },
      "4XX": problem,
      "5XX": problem,
    },
  };
}

function describeInput(operation: Operation, schemas: NamedSchemas) {
  const route = routeOf(operation);
  const input = toJsonSchema(operation.input ?? z.object({}), "input");
  const hasBody = route.method !== "GET" && route.method !== "DELETE";
  // A file may be the whole body, which leaves the query for the other arguments.
  const takesFile = input.properties?.csv !== undefined;

  const parameters: object[] = [];
  const inBody: Record<string, JsonSchema> = {};
  for (const [name, property] of propertiesOf(input)) {
    const isInPath = route.parameters.includes(name);
    if (hasBody && !isInPath && (!takesFile || name === "csv")) {
      inBody[name] = property;
      continue;
    }
    const { description, ...schema } = property;
    const required = isInPath || input.required?.includes(name);
    parameters.push({ name, in: isInPath ? "path" : "query", required, description, schema });
  }
  if (Object.keys(inBody).length === 0) return { parameters };

  const required = input.required?.filter((name) => name in inBody) ?? [];
  const schema = schemas.refer({ ...input, properties: inBody, required });
  const content = { "application/json": { schema }, ...(takesFile && { "text/csv": TEXT }) };
  return { parameters, requestBody: { required: required.length > 0, content } };
}

function describeOutput({ output = z.looseObject({}) }: Operation, schemas: NamedSchemas): object {
  if (typeof output === "string") return { [output]: TEXT };
  if (output === CsvFile) return { "text/csv": TEXT };
  return { "application/json": { schema: schemas.refer(toJsonSchema(output, "output")) } };
}
