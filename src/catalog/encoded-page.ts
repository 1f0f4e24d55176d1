import { type SelectQueryBuilder, sql } from "kysely";
import type { Db, Schema } from "../store/schema.ts";
import { isRecord } from "./parse-input.ts";

/** A page whose items SQLite wrote as JSON, which saves making objects only to encode them again. */
export class EncodedPage<Item> {
  readonly page: number;
  readonly page_size: number;
  readonly total: number;
  readonly #itemsJson: string;

  constructor(itemsJson: string, page: number, pageSize: number, total: number) {
    this.#itemsJson = itemsJson;
    this.page = page;
    this.page_size = pageSize;
    this.total = total;
  }

  get items(): Item[] {
    return JSON.parse(this.#itemsJson);
  }

  get json(): string {
    const { page, page_size, total } = this;
    return `{"items":${this.#itemsJson},${JSON.stringify({ page, page_size, total }).slice(1)}`;
  }
}

/** Every interface encodes a function's result with this. */
export function resultJson(result: unknown): string {
  return result instanceof EncodedPage ? result.json : JSON.stringify(result);
}

/** Stands for any row: each column reads as its own name. */
const COLUMN_NAMES = new Proxy({}, { get: (_, column) => column });

/**
 * The JSON of `rows.map(project)`, made by SQLite. `project` must only arrange columns, since it is
 * run once, on their names, to learn the arrangement.
 */
export async function encodeRows<Row>(
  db: Db,
  rows: SelectQueryBuilder<Schema, never, Row>,
  project: (row: Row) => unknown,
): Promise<string> {
  const item = sql.raw(asSql(project(COLUMN_NAMES as Row)));
  const query = sql<{ json: string }>`select json_group_array(${item}) as json from ${rows}`;
  return String((await query.execute(db)).rows[0]?.json);
}

function asSql(arrangement: unknown): string {
  if (!isRecord(arrangement)) return String(arrangement);
  const pairs = Object.entries(arrangement).map(([key, inner]) => `'${key}', ${asSql(inner)}`);
  return `json_object(${pairs.join(", ")})`;
}
