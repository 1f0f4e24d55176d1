import { z } from "zod";
import { word } from "../../catalog/fields.ts";
import { parseInput } from "../../catalog/parse-input.ts";
import { inBatches } from "../../catalog/rows.ts";
import { ApiError } from "../../errors/api-error.ts";
import type { TableRow } from "./read-table.ts";

const ROWS_IN_MESSAGE = 5;
const ROWS_IN_ERROR = 1000;

export const importArguments = {
  csv: z.string().describe("The file's text"),
  on_error: word(["abort", "skip"])
    .optional()
    .describe("Whether a bad row stops the whole import (the default) or is left out"),
};

export const ImportResult = z
  .strictObject({
    created: z.int().describe("How many rows made something new"),
    updated: z.int().describe("How many rows changed something"),
    unchanged: z.int().describe("How many rows were already so"),
    failed: z
      .array(z.strictObject({ row: z.int(), code: z.string(), message: z.string() }))
      .describe("The rows left out, counting rows of data from 1"),
  })
  .meta({ title: "ImportResult" });

export type Place = Pick<TableRow, "row" | "line">;
export type Parsed<Values> = Place & { readonly values: Values };

/** Gathers the bad rows of one import. */
export class BadRows {
  readonly #failed: z.input<typeof ImportResult>["failed"] = [];

  /** Runs `step` for each row, letting other callers in between. A row that it refuses is bad. */
  async each<Item extends Place>(
    items: readonly Item[],
    step: (item: Item) => void | Promise<void>,
  ): Promise<void> {
    for await (const batch of inBatches(items)) {
      for (const item of batch) {
        try {
          await step(item);
        } catch (error) {
          if (!(error instanceof ApiError) || error.status >= 500) throw error;
          const message = `Row ${item.row} (line ${item.line}): ${error.message}`;
          this.#failed.push({ row: item.row, code: error.code, message });
        }
      }
    }
  }

  /** The rows whose cells fit `schema`. */
  async parse<Schema extends z.ZodObject>(
    rows: readonly TableRow[],
    schema: Schema,
  ): Promise<Parsed<z.output<Schema>>[]> {
    const parsed: Parsed<z.output<Schema>>[] = [];
    await this.each(rows, ({ row, line, cells, overflows }) => {
      if (overflows) {
        const message =
          "it has more cells than the header; quote any text that holds the separator";
        throw new ApiError("invalid_argument", message);
      }
      parsed.push({ row, line, values: parseInput(schema, cells) });
    });
    return parsed;
  }

  /** The bad rows in order when they are to be skipped. Otherwise any bad row refuses the import. */
  settle(onError: "abort" | "skip" | undefined): z.input<typeof ImportResult>["failed"] {
    const failed = this.#failed.toSorted((a, b) => a.row - b.row);
    if (failed.length === 0 || onError === "skip") return failed;

    const count = failed.length === 1 ? "1 row is bad" : `${failed.length} rows are bad`;
    const first = failed.slice(0, ROWS_IN_MESSAGE).map(({ message }) => message);
    throw new ApiError("invalid_argument", `Nothing was imported: ${count}. ${first.join(" | ")}`, {
      hint: 'Fix them, or set on_error to "skip" to import the rest.',
      errors: failed
        .slice(0, ROWS_IN_ERROR)
        .map(({ row, message }) => ({ field: `row ${row}`, message })),
    });
  }
}

export function repeatOf(earlier: Place): ApiError {
  return new ApiError("conflict", `it repeats row ${earlier.row}`);
}
