import { setImmediate as yieldToOthers } from "node:timers/promises";
import { stringify } from "csv-stringify/sync";
import { z } from "zod";
import { ApiError } from "../errors/api-error.ts";
import type { Schema } from "../store/schema.ts";
import { type Cursor, type Listing, nextBatch } from "./paging.ts";

/** The result of an export. Rows are read as it is consumed, so its size costs no memory. */
export class CsvExport {
  readonly chunks: AsyncIterable<string>;

  constructor(chunks: AsyncIterable<string>) {
    this.chunks = chunks;
  }

  /** The `{csv}` that a program sees. */
  async collect(mostBytes: number): Promise<{ csv: string }> {
    let csv = "";
    let bytes = 0;
    for await (const chunk of this.chunks) {
      bytes += Buffer.byteLength(chunk);
      if (bytes > mostBytes) {
        throw new ApiError("too_large", `The export is larger than ${mostBytes} bytes.`, {
          hint: "Download it over REST or with the command line, which stream it.",
        });
      }
      csv += chunk;
    }
    return { csv };
  }
}

/** The output schema of every export: a stream from the handler, `{csv}` in a program. */
export const CsvFile = z
  .instanceof(CsvExport)
  .pipe(z.transform((file) => file.collect(Number.POSITIVE_INFINITY)))
  .pipe(z.strictObject({ csv: z.string().describe("The file's text") }))
  .meta({ title: "CsvFile" });

/** A listing whose `present` gives each row's cells, in the order of `header`. */
export function exportCsv<
  Table extends keyof Schema,
  Row extends { id: string; created_at: string },
>(header: readonly string[], listing: Listing<Table, Row, string[]>): CsvExport {
  async function* chunks(): AsyncGenerator<string> {
    yield stringify([header], { record_delimiter: "windows" });
    const cursor: Cursor = {};
    while (!cursor.done) {
      const rows = await nextBatch(listing, cursor);
      const cells = rows.map((row) => row.map(shieldCell));
      yield stringify(cells, { record_delimiter: "windows" });
      await yieldToOthers();
    }
  }
  return new CsvExport(chunks());
}

// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first. Text that
// already looks shielded gets one more, so that reading it back is exact.
const LOOKS_LIKE_FORMULA = /^'*[=+\-@\t\r＝＋－＠]/;

function shieldCell(text: string): string {
  return LOOKS_LIKE_FORMULA.test(text) ? `'${text}` : text;
}

export function unshieldCell(text: string): string {
  return text.startsWith("'") && LOOKS_LIKE_FORMULA.test(text) ? text.slice(1) : text;
}
