import type { z } from "zod";
import { ApiError, type FieldError, invalidArgument } from "../errors/api-error.ts";
import { nearestName } from "../text/nearest.ts";

const MAX_DEPTH = 16;
const MOST_ERRORS_SHOWN = 20;

/** Checks arguments against a schema. An argument that is null counts as not given. */
export function parseInput<Schema extends z.ZodObject>(
  schema: Schema,
  raw: unknown,
): z.output<Schema> {
  if (!isRecord(raw)) {
    throw new ApiError("invalid_argument", "The arguments must be a JSON object.");
  }
  const given: Record<string, unknown> = {};
  for (const name of Object.keys(raw)) {
    if (!Object.hasOwn(schema.shape, name)) throw unknownArgument(name, Object.keys(schema.shape));
    requireStorable(name, raw[name], 0);
    if (raw[name] !== null) given[name] = raw[name];
  }

  const parsed = schema.safeParse(given);
  if (parsed.success) return parsed.data;

  // Parsing with our own wording is slower, so it is done only once there is something to say.
  const issues = schema.safeParse(given, { error: wording }).error?.issues ?? [];
  const errors = issues.slice(0, MOST_ERRORS_SHOWN).map(toFieldError);
  const message = errors.map((error) => `${error.field}: ${error.message}`).join("; ");
  throw new ApiError("invalid_argument", message, { errors });
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function unknownArgument(name: string, known: string[]): ApiError {
  const nearest = nearestName(name, known);
  const all = known.length > 0 ? `The arguments are ${known.join(", ")}.` : "It takes none.";
  const hint = nearest ? `Did you mean ${nearest}?` : all;
  return invalidArgument(name.slice(0, 100), "unknown argument", hint);
}

/** Neither database can hold NUL or half a surrogate pair faithfully. */
function requireStorable(field: string, value: unknown, depth: number): void {
  if (typeof value === "string") {
    if (value.includes("\0")) throw invalidArgument(field, "must not contain a NUL character");
    if (/\p{Surrogate}/u.test(value)) throw invalidArgument(field, "must be valid Unicode");
  } else if (typeof value === "object" && value !== null) {
    if (depth === MAX_DEPTH) throw invalidArgument(field, `is nested more than ${MAX_DEPTH} deep`);
    for (const [key, inner] of Object.entries(value)) {
      requireStorable(field, key, depth);
      requireStorable(field, inner, depth + 1);
    }
  }
}

const TYPE_WORDS: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "an object",
  record: "an object",
};

function wording(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined) return "is required";
  if (issue.code === "invalid_type")
    return `must be ${TYPE_WORDS[issue.expected] ?? issue.expected}`;
  if (issue.code === "invalid_value") return `must be one of ${issue.values.join(", ")}`;
  return undefined;
}

function toFieldError(issue: z.core.$ZodIssue): FieldError {
  return { field: issue.path.join(".") || "arguments", message: issue.message };
}
