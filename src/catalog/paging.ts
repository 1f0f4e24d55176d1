import { type SelectQueryBuilder, sql } from "kysely";
import { z } from "zod";
import { isPostgres } from "../store/locks.ts";
import type { Db, Schema } from "../store/schema.ts";
import { EncodedPage, encodeRows } from "./encoded-page.ts";

const DEFAULT_PAGE_SIZE = 25;
const MAX_PAGE_SIZE = 1000;

/** Up to this many rows are quicker to gather and sort than to pick out of an ordered scan. */
const MOST_SORTED = 500;

export const pageArguments = {
  page: z.int().min(1, "must be 1 or more").optional().describe("Which page, counting from 1"),
  page_size: z
    .int()
    .min(1, "must be 1 or more")
    .max(MAX_PAGE_SIZE, `must be at most ${MAX_PAGE_SIZE}`)
    .optional()
    .describe(`Items on a page: ${DEFAULT_PAGE_SIZE} by default, at most ${MAX_PAGE_SIZE}`),
};

export function pageSchema<Item extends z.ZodType>(item: Item) {
  return z
    .strictObject({
      items: z.array(item).describe("The items on this page"),
      page: z.int().describe("This page's number, counting from 1"),
      page_size: z.int().describe("The most items that a page holds"),
      total: z.int().describe("How many items match, on all pages"),
    })
    .meta({ title: `Page[${item.meta()?.title}]` });
}

export interface Page<Item> {
  items: Item[];
  page: number;
  page_size: number;
  total: number;
}

interface Ordered {
  readonly id: string;
  readonly created_at: string;
}

/** Where a walk over a whole list has got to. Unlike an offset, it costs the same on every page. */
export interface Cursor {
  last?: Ordered;
  done?: boolean;
  /** Counted once, and only for a listing that has a `dense` form. */
  total?: number;
}

interface PageRequest {
  readonly db: Db;
  readonly input: { readonly page?: number | undefined; readonly page_size?: number | undefined };
  readonly cursor: Cursor | undefined;
}

export interface Listing<Table extends keyof Schema, Row extends Ordered, Item> {
  /** The table whose `created_at` and `id` give the order. */
  readonly table: Table;
  /** Filtered, with nothing selected yet: both the items and the total come from it. */
  readonly from: SelectQueryBuilder<Schema, Table, object>;
  select(from: SelectQueryBuilder<Schema, Table, object>): SelectQueryBuilder<Schema, never, Row>;
  /** Takes the whole page, so that related rows can be fetched in one query. */
  present(rows: Row[]): Item[] | Promise<Item[]>;
  /** The same rows, written to be picked out of an ordered scan. Used when many match. */
  readonly dense?: SelectQueryBuilder<Schema, Table, object>;
  /** `present` for one row, if that only arranges its columns. The database can then do it. */
  readonly project?: (row: Row) => unknown;
  readonly newestFirst?: boolean;
}

export async function pageOf<Table extends keyof Schema, Row extends Ordered, Item>(
  { db, input, cursor }: PageRequest,
  listing: Listing<Table, Row, Item>,
): Promise<Page<Item>> {
  if (cursor) {
    const items = await nextBatch(listing, cursor);
    return { items, page: 1, page_size: MAX_PAGE_SIZE, total: items.length };
  }

  const { page = 1, page_size = DEFAULT_PAGE_SIZE } = input;
  const skipped = Math.min((page - 1) * page_size, Number.MAX_SAFE_INTEGER);
  const counted = listing.dense && (await count(listing.from as Countable));
  const query = ordered(listing, counted).limit(page_size).offset(skipped);
  if (listing.project && counted !== undefined && !isPostgres(db)) {
    return new EncodedPage(await encodeRows(db, query, listing.project), page, page_size, counted);
  }
  const rows = await query.execute();
  const isLastPage = rows.length < page_size && (rows.length > 0 || page === 1);
  const total =
    counted ?? (isLastPage ? skipped + rows.length : await count(listing.from as Countable));
  return { items: await listing.present(rows), page, page_size, total };
}

/** The items after the cursor, which it moves on. */
export async function nextBatch<Table extends keyof Schema, Row extends Ordered, Item>(
  listing: Listing<Table, Row, Item>,
  cursor: Cursor,
): Promise<Item[]> {
  cursor.total ??= listing.dense && (await count(listing.from as Countable));
  let query = ordered(listing, cursor.total).limit(MAX_PAGE_SIZE);
  if (cursor.last) {
    const table = sql.table(listing.table);
    const position = sql`(${cursor.last.created_at}, ${cursor.last.id})`;
    query = query.where(
      sql`(${table}.created_at, ${table}.id)`,
      listing.newestFirst ? "<" : ">",
      position,
    );
  }
  const rows = await query.execute();
  cursor.last = rows.at(-1);
  cursor.done = rows.length < MAX_PAGE_SIZE;
  return listing.present(rows);
}

function ordered<Table extends keyof Schema, Row extends Ordered>(
  listing: Listing<Table, Row, unknown>,
  total = 0,
): SelectQueryBuilder<Schema, never, Row> {
  const direction = listing.newestFirst ? "desc" : "asc";
  return listing
    .select((total > MOST_SORTED && listing.dense) || listing.from)
    .orderBy(sql.ref(`${listing.table}.created_at`), direction)
    .orderBy(sql.ref(`${listing.table}.id`), direction);
}

/** A query with nothing selected yet. */
export type Countable = SelectQueryBuilder<Schema, never, object>;

export async function count(from: Countable): Promise<number> {
  const query = from.select(sql<number>`count(*)`.as("total"));
  return (await query.executeTakeFirstOrThrow()).total;
}
