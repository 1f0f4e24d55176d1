import { type RawBuilder, sql } from "kysely";

/** The form in which names are matched and searched: without regard to case or composition. */
export function nameKey(name: string): string {
  return name.normalize("NFKC").toUpperCase().toLowerCase().replaceAll("ς", "σ");
}

export function named(name: string): { name: string; name_key: string } {
  return { name, name_key: nameKey(name) };
}

/** Whether a column of name keys contains `text`, in which `%` and `_` are plain characters. */
export function contains(column: string, text: string): RawBuilder<boolean> {
  const pattern = `%${nameKey(text).replace(/[!%_]/g, "!$&")}%`;
  return sql`${sql.ref(column)} like ${pattern} escape '!'`;
}
