import type { FastifyRequest } from "fastify";
import type { CatalogFunction } from "../../catalog/declare.ts";
import { alternativesOf, inputSchemaOf, propertiesOf } from "../../catalog/json-schemas.ts";
import { isRecord } from "../../catalog/parse-input.ts";
import { ApiError, invalidArgument } from "../../errors/api-error.ts";

type Arguments = Record<string, unknown>;

/** Path, query and body together are a function's keyword arguments. */
export function argumentReader(fn: CatalogFunction): (request: FastifyRequest) => Arguments {
  const types = new Map(
    propertiesOf(inputSchemaOf(fn)).map(([name, schema]) => [
      name,
      alternativesOf(schema)[0]?.type,
    ]),
  );

  return ({ params, query, body = {} }) => {
    if (!isRecord(body)) throw new ApiError("invalid_argument", "The body must be a JSON object.");
    const merged: Arguments = { ...body };
    for (const source of [query, params] as Arguments[]) {
      for (const name in source) {
        const value = fromText(source[name], types.get(name));
        if (!agrees(merged, name, value))
          throw invalidArgument(name, "is given twice, differently");
        merged[name] = value;
      }
    }
    return merged;
  };
}

/** Text that does not read as its type stays text, for the schema to refuse in its own words. */
function fromText(value: unknown, type: unknown): unknown {
  if (typeof value !== "string") return value;
  if (type === "integer" && /^-?\d+$/.test(value)) return Number(value);
  if (type === "boolean" && /^(true|false)$/i.test(value)) return value.toLowerCase() === "true";
  return value;
}

function agrees(merged: Arguments, name: string, value: unknown): boolean {
  const earlier = Object.hasOwn(merged, name) ? merged[name] : null;
  if (earlier === null || earlier === value) return true;
  const areText = typeof earlier === "string" && typeof value === "string";
  return areText && earlier.toLowerCase() === value.toLowerCase();
}
