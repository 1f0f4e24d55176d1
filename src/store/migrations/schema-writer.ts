import { sql } from "kysely";
import { isPostgres } from "../locks.ts";
import type { Db } from "../schema.ts";

export interface SchemaWriter {
  /** Runs statements written in the SQL that both databases share, separated by semicolons. */
  run(script: string): Promise<void>;
  hasTable(name: string): Promise<boolean>;
}

export type Migration = (schema: SchemaWriter) => Promise<void>;

export function schemaWriter(db: Db): SchemaWriter {
  const postgres = isPostgres(db);
  return {
    async run(script) {
      // Text sorts by its bytes in SQLite. This makes it do so in PostgreSQL, whatever the locale.
      const portable = postgres ? script.replaceAll(/ text\b/g, ' text collate "C"') : script;
      for (const statement of portable.split(";")) {
        if (statement.trim()) await sql.raw(statement).execute(db);
      }
    },
    async hasTable(name) {
      const query = postgres
        ? sql`select 1 from pg_tables where schemaname = current_schema() and tablename = ${name}`
        : sql`select 1 from sqlite_schema where type = 'table' and name = ${name}`;
      return (await query.execute(db)).rows.length > 0;
    },
  };
}
