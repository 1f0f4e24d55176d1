import { Readable } from "node:stream";
import { setImmediate as yieldToOthers } from "node:timers/promises";
import { CsvError, type Info, type Options, parse } from "csv-parse";
import { parse as parseAtOnce } from "csv-parse/sync";
import { unshieldCell } from "../../catalog/csv-export.ts";
import { invalidArgument } from "../../errors/api-error.ts";
import { type Columns, headerAt, noHeader, positionsOf, repeatsHeader } from "./header.ts";

const SEPARATORS = [",", ";", "\t", "|"];
/** How far down a header is looked for, past titles and blank rows. */
const HEAD_BYTES = 16 * 1024;
const CHUNK_BYTES = 32 * 1024;
const MOST_ROWS = 500_000;

const LAYOUT: Options = {
  bom: true,
  record_delimiter: ["\r\n", "\n", "\r"],
  relax_column_count: true,
  skip_empty_lines: true,
};

export interface TableRow {
  /** Counts the rows of data from 1, whatever stands above or between them. */
  readonly row: number;
  /** Where the row ends in the file. */
  readonly line: number;
  /** Trimmed, by column. An empty cell is absent. */
  readonly cells: Readonly<Record<string, string>>;
  /** Set when the row has more cells than the header, as after an unquoted separator. */
  readonly overflows: boolean;
}

interface Line {
  readonly cells: string[];
  readonly line: number;
  /** Where it ends, in bytes. */
  readonly end: number;
}

/** Reads a table as spreadsheets save it: any usual separator, a title above, blank rows between. */
export async function readTable(text: string, columns: Columns): Promise<TableRow[]> {
  const bytes = Buffer.from(text);
  const { separator, header } = await findHeader(bytes.subarray(0, HEAD_BYTES), columns);
  const positions = positionsOf(header.cells, columns);
  const width = header.cells.findLastIndex(Boolean) + 1;

  const rows: TableRow[] = [];
  let previous = { line: 0, end: 0 };
  for await (const current of linesOf(bytes, { delimiter: separator })) {
    const { cells, line } = current;
    if (cells.some((cell) => /[\r\n]/.test(cell))) {
      requireSoundQuotes(bytes.subarray(previous.end, current.end), separator, previous.line + 1);
    }
    previous = current;
    if (line <= header.line || repeatsHeader(cells, positions, columns, line)) continue;
    if (rows.length === MOST_ROWS) throw invalidArgument("csv", `has more than ${MOST_ROWS} rows`);
    const named: Record<string, string> = {};
    for (const [column, position] of positions) {
      const cell = cells[position];
      if (cell) named[column] = unshieldCell(cell);
    }
    const overflows = cells.findLastIndex(Boolean) >= width;
    rows.push({ row: rows.length + 1, line, cells: named, overflows });
  }
  return rows;
}

/** A stray quote is harmless within a line. Across lines, it would swallow the rows between. */
function requireSoundQuotes(record: Buffer, delimiter: string, line: number): void {
  try {
    parseAtOnce(record, { ...LAYOUT, delimiter, trim: true });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const hint = 'Close it, or put the cell in quotes and write each quote inside as "".';
    throw invalidArgument("csv", `has a stray quote in the first row from line ${line} on`, hint);
  }
}

async function findHeader(
  head: Buffer,
  columns: Columns,
): Promise<{ separator: string; header: Line }> {
  const seen: string[][] = [];
  for (const separator of SEPARATORS) {
    // The head may end inside a quoted cell, which is no fault of the file's.
    for await (const line of linesOf(head, {
      delimiter: separator,
      skip_records_with_error: true,
    })) {
      if (headerAt(line.cells, columns)) return { separator, header: line };
      seen.push(line.cells);
    }
  }
  throw noHeader(seen, columns);
}

async function* linesOf(bytes: Buffer, options: Options): AsyncGenerator<Line> {
  const parser = parse({
    ...LAYOUT,
    relax_quotes: true,
    ltrim: true,
    info: true,
    ...options,
  });
  const records: AsyncIterable<{ record: string[]; info: Info }> = Readable.from(
    chunksOf(bytes),
  ).pipe(parser);
  try {
    for await (const { record, info } of records) {
      const cells = record.map((cell) => cell.trim());
      if (cells.some(Boolean)) yield { cells, line: info.lines, end: info.bytes };
    }
  } catch (error) {
    throw error instanceof CsvError ? invalidArgument("csv", error.message) : error;
  }
}

async function* chunksOf(bytes: Buffer): AsyncGenerator<Buffer> {
  for (let start = 0; start < bytes.length; start += CHUNK_BYTES) {
    if (start > 0) await yieldToOthers();
    yield bytes.subarray(start, start + CHUNK_BYTES);
  }
}
