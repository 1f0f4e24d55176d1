import { Monty } from "@pydantic/monty";
import type { PreparedQueries } from "./prepared-queries.ts";

/** Boxwright's own defaults. */
const LIMITS = { maxDurationSecs: 30, maxMemory: 256 * 1024 * 1024 };

/** Monty takes a large result much faster as one JSON string than as objects. */
const LIST_PRELUDE = `import json
def accounts_list(**arguments):
    return json.loads(accounts_list_json(**arguments))
`;

/** Runs a program, and gives its reply as JSON. */
export function runOnMonty(code: string, queries: PreparedQueries, subjectId: string): string {
  // Monty has no objects to hang dotted names on.
  const flat = code.replace(/\baccounts\.(get|list)\(/g, "accounts_$1(");
  const source = flat.includes("accounts_list(") ? LIST_PRELUDE + flat : flat;

  const externalFunctions = {
    accounts_get: ({ account_id }: { account_id: string }) => queries.get(subjectId, account_id),
    accounts_list_json: ({ page = 1, page_size = 25 } = {}) =>
      JSON.stringify(queries.list(subjectId, page, page_size)),
  };
  const last_value = new Monty(source).run({ limits: LIMITS, externalFunctions });
  return JSON.stringify({ status: "completed", result: { last_value } }, (_, value) =>
    value instanceof Map ? Object.fromEntries(value) : value,
  );
}
