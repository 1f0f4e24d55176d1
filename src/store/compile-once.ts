import type { Compilable, CompiledQuery, DatabaseConnection } from "kysely";
import { isPostgres } from "./locks.ts";
import type { Db } from "./schema.ts";

/** Starts a parameter that stands for a value. No real parameter can hold it. */
const SLOT = "\0";

/** Where a `Db` is one shared connection, its queries can skip the work of borrowing it. */
export const soleConnections = new WeakMap<Db, Pick<DatabaseConnection, "executeQuery">>();

/**
 * For hot queries, where building the SQL costs more than running it. `build` runs once for each
 * kind of database, and must use its values only as bound parameters.
 */
export function compileOnce<Values extends Record<string, string>, Result>(
  build: (db: Db, values: Values) => Compilable<Result>,
): (db: Db, values: Values) => Promise<Result[]> {
  const compiled = new Map<boolean, Template<Result>>();

  return async (db, values) => {
    const dialect = isPostgres(db);
    let template = compiled.get(dialect);
    if (!template) {
      const slots = Object.fromEntries(Object.keys(values).map((name) => [name, SLOT + name]));
      template = templateOf(build(db, slots as Values).compile());
      compiled.set(dialect, template);
    }
    const { query, slots } = template;
    const parameters = slots.map((name, i) => (name ? values[name] : query.parameters[i]));
    const executor = soleConnections.get(db) ?? db;
    const { rows } = await executor.executeQuery<Result>({ ...query, parameters });
    return rows;
  };
}

interface Template<Result> {
  readonly query: CompiledQuery<Result>;
  /** For each parameter, the name of the value that fills it, unless it is a constant. */
  readonly slots: readonly (string | undefined)[];
}

function templateOf<Result>(query: CompiledQuery<Result>): Template<Result> {
  const slots = query.parameters.map((parameter) =>
    typeof parameter === "string" && parameter.startsWith(SLOT) ? parameter.slice(1) : undefined,
  );
  return { query, slots };
}
