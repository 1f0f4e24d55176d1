import type { Catalog } from "../../catalog/catalog.ts";
import type { CatalogFunction } from "../../catalog/declare.ts";
import { explain, type Field } from "../../catalog/explain.ts";

// What a reference says about the catalog, whether it is then written as HTML or as Markdown.

export const INTRODUCTION =
  "Each function is a REST route, a call in a Python program sent over MCP or A2A, and a command. " +
  "Path, query and body parameters together are its keyword arguments.";

/** `auth.groups.members.add` is in `auth.groups`, and `auth.whoami` in `auth`. */
export function groupOf(fn: CatalogFunction): string {
  return fn.name.split(".").slice(0, -1).slice(0, 2).join(".");
}

/** Groups in alphabetical order, each with its functions as they were declared. */
export function groupsOf({ functions }: Catalog): [group: string, CatalogFunction[]][] {
  const groups = [...new Set(functions.map(groupOf))].sort();
  return groups.map((group) => [group, functions.filter((fn) => groupOf(fn) === group)]);
}

export function permissionOf(fn: CatalogFunction): string {
  return fn.access.permission ?? "none beyond a valid token";
}

export type Cell = string | { readonly code: string };

export interface Table {
  readonly header: readonly string[];
  readonly rows: readonly (readonly Cell[])[];
}

export function propertyTable(fn: CatalogFunction): Table {
  const facts = explain(fn);
  const codeOrNone = (code: string | null): Cell => (code ? { code } : "none");
  return {
    header: ["Property", "Value"],
    rows: [
      ["REST route", { code: facts.route }],
      ["Token needed", yesOrNo(facts.auth_required)],
      ["Permission", facts.permission ? { code: facts.permission } : permissionOf(fn)],
      ["Capability", codeOrNone(facts.capability)],
      ["Resource type", codeOrNone(facts.resource_type)],
      ["Resource id field", codeOrNone(facts.resource_id_field)],
      ["Execution mode", facts.execution_mode],
      ["Writes", yesOrNo(fn.writes)],
    ],
  };
}

/** The arguments and the result's fields, leaving out either when there are none. */
export function fieldTables(fn: CatalogFunction): [title: string, Table][] {
  const facts = explain(fn);
  const returnsList = facts.signature.includes("-> list[");
  const tables: [string, Table][] = [
    ["Arguments", fieldTable(facts.arguments)],
    [returnsList ? "Returns a list of" : "Returns", fieldTable(facts.returns)],
  ];
  return tables.filter(([, { rows }]) => rows.length > 0);
}

function fieldTable(fields: readonly Field[]): Table {
  return {
    header: ["Name", "Type", "Required", "Description"],
    rows: fields.map(({ name, type, required, description }) => [
      { code: name },
      { code: type },
      yesOrNo(required),
      description,
    ]),
  };
}

function yesOrNo(isSo: boolean): string {
  return isSo ? "yes" : "no";
}
