import type { CatalogFunction } from "./declare.ts";
import {
  alternativesOf,
  inputSchemaOf,
  type JsonSchema,
  outputSchemaOf,
  propertiesOf,
} from "./json-schemas.ts";
import { isRecord } from "./parse-input.ts";

export interface Field {
  readonly name: string;
  readonly type: string;
  readonly required: boolean;
  readonly description: string;
}

/** All that a reference page shows about a function. */
export interface Explanation {
  readonly name: string;
  readonly summary: string;
  readonly notes?: string;
  readonly signature: string;
  readonly permission: string | null;
  readonly auth_required: true;
  readonly execution_mode: "sync";
  readonly capability: string | null;
  readonly resource_type: string | null;
  readonly resource_id_field: string | null;
  readonly route: string;
  readonly arguments: readonly Field[];
  /** The fields of the result or, when it is a list, of each item. */
  readonly returns: readonly Field[];
  readonly examples: readonly { readonly code: string }[];
}

const explanations = new WeakMap<CatalogFunction, Explanation>();

export function explain(fn: CatalogFunction): Explanation {
  const explanation = explanations.get(fn) ?? build(fn);
  explanations.set(fn, explanation);
  return explanation;
}

function build(fn: CatalogFunction): Explanation {
  const parameters = fieldsOf(inputSchemaOf(fn));
  const output = outputSchemaOf(fn);
  const listed = parameters.map(
    ({ name, type, required }) => `${name}${required ? "" : "?"}: ${type}`,
  );
  return {
    name: fn.name,
    summary: fn.summary,
    ...(fn.notes && { notes: fn.notes }),
    signature: `${fn.name}(${listed.join(", ")}) -> ${resultName(output)}`,
    permission: fn.access.permission,
    auth_required: true,
    execution_mode: "sync",
    capability: fn.access.permission,
    resource_type: fn.access.resourceType,
    resource_id_field: fn.access.resourceIdField,
    route: fn.route,
    arguments: parameters,
    returns: fieldsOf(output.type === "array" ? (output.items as JsonSchema) : output),
    examples: [{ code: callSource(fn.name, fn.example.arguments) }],
  };
}

function fieldsOf(schema: JsonSchema): Field[] {
  return propertiesOf(schema).map(([name, property]) => ({
    name,
    type: notation(property),
    required: schema.required?.includes(name) ?? false,
    description: describe(property),
  }));
}

function describe(schema: JsonSchema): string {
  const words = alternativesOf(schema).flatMap((alternative) => alternative.enum ?? []);
  const text = schema.description ?? "";
  return words.length > 0 ? `${text}: one of ${words.join(", ")}` : text;
}

function resultName(schema: JsonSchema): string {
  if (schema.type === "array") return `list[${resultName(schema.items as JsonSchema)}]`;
  return schema.title ?? notation(schema);
}

const SCALARS: Record<string, string> = {
  string: "str",
  integer: "int",
  number: "float",
  boolean: "bool",
  null: "null",
};

/** The published notation: `str | null`, `[str]`, `{"id": str}`. */
function notation(schema: JsonSchema): string {
  const alternatives = alternativesOf(schema);
  if (alternatives.length > 1) return [...new Set(alternatives.map(notation))].join(" | ");
  if (schema.type === "array") return `[${notation(schema.items as JsonSchema)}]`;
  if (schema.type !== "object") return SCALARS[String(schema.type)] ?? "any";
  if (!schema.properties) return "dict";
  const fields = propertiesOf(schema).map(
    ([name, inner]) => `"${name}"${schema.required?.includes(name) ? "" : "?"}: ${notation(inner)}`,
  );
  return `{${fields.join(", ")}}`;
}

/** A call as a program would write it. */
export function callSource(name: string, values: Readonly<Record<string, unknown>>): string {
  const keywords = Object.entries(values).map(([key, value]) => `${key}=${pythonLiteral(value)}`);
  return `${name}(${keywords.join(", ")})`;
}

function pythonLiteral(value: unknown): string {
  if (value === null) return "None";
  if (typeof value === "boolean") return value ? "True" : "False";
  if (Array.isArray(value)) return `[${value.map(pythonLiteral).join(", ")}]`;
  if (!isRecord(value)) return JSON.stringify(value);
  const entries = Object.entries(value).map(
    ([key, inner]) => `${JSON.stringify(key)}: ${pythonLiteral(inner)}`,
  );
  return `{${entries.join(", ")}}`;
}
