import { z } from "zod";
import type { CatalogFunction } from "./declare.ts";

export type JsonSchema = z.core.JSONSchema.JSONSchema;

/** Arguments as a caller sends them. */
export function inputSchemaOf(fn: CatalogFunction): JsonSchema {
  return toJsonSchema(fn.input, "input");
}

/** The result as a caller receives it. */
export function outputSchemaOf(fn: CatalogFunction): JsonSchema {
  return toJsonSchema(fn.output, "output");
}

export function toJsonSchema(schema: z.ZodType, io: "input" | "output"): JsonSchema {
  const { $schema: _dialect, ...rest } = z.toJSONSchema(schema, { io, override: dropNoise });
  return rest;
}

/** Patterns and bounds that zod adds by itself tell a reader nothing. */
function dropNoise({ jsonSchema }: { jsonSchema: z.core.JSONSchema.BaseSchema }): void {
  delete jsonSchema.pattern;
  if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
  if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
}

export function propertiesOf(schema: JsonSchema): [name: string, schema: JsonSchema][] {
  return Object.entries(schema.properties ?? {}) as [string, JsonSchema][];
}

/** The alternatives of a schema, or itself when it has none. */
export function alternativesOf(schema: JsonSchema): JsonSchema[] {
  if (Array.isArray(schema.type)) return schema.type.map((type) => ({ ...schema, type }));
  return schema.anyOf ?? [schema];
}
