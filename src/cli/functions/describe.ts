import { CsvFile } from "../../catalog/csv-export.ts";
import type { CatalogFunction } from "../../catalog/declare.ts";
import { explain, type Field } from "../../catalog/explain.ts";
import type { ArgumentKind, FunctionEntry } from "./manifest.ts";

/** Flags that generated commands have of their own. */
const RESERVED = ["json", "output", "idempotency_key", "data_dir", "help"];

const KIND_BY_TYPE: Record<string, ArgumentKind> = {
  str: "text",
  int: "number",
  float: "number",
  bool: "boolean",
  "[str]": "list",
};

/** A function's entry in the manifest. Runs at build time. */
export function describeFunction(fn: CatalogFunction): FunctionEntry {
  const { name, summary, notes, route, permission, arguments: fields } = explain(fn);
  const clash = fields.find((field) => RESERVED.includes(field.name));
  if (clash) throw new Error(`The argument ${clash.name} of ${name} clashes with a built-in flag.`);
  return {
    name,
    summary,
    notes,
    route,
    permission,
    writes: fn.writes,
    exportsFile: fn.output === CsvFile,
    arguments: fields.map((field) => ({
      name: field.name,
      kind: kindOf(fn, field),
      required: field.required,
      description: field.description,
    })),
  };
}

function kindOf(fn: CatalogFunction, { name, type }: Field): ArgumentKind {
  if (name === "csv") return "file";
  const kind = KIND_BY_TYPE[type.replace(/ \| null$/, "")] ?? "json";
  return kind === "text" && fn.secrets?.includes(name) ? "secret" : kind;
}
