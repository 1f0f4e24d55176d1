import { type ApiError, invalidArgument } from "../../errors/api-error.ts";
import { nearestName } from "../../text/nearest.ts";

export interface Columns {
  readonly required: readonly string[];
  readonly optional: readonly string[];
  /** Other headings that mean a column, in lower case with underscores. */
  readonly synonyms?: Readonly<Record<string, string>>;
}

/** How templates, such as Google Workspace's, mark the columns to fill in. */
const MARK = /\s?(\*|[[(](required|optional)[\])])$/;

/** A remark in brackets or a number, after which a heading may or may not mean the same. */
const REMARK = /\s?([[(][^[(]*|\d{1,3})$/;

function columnOf(heading: string, { synonyms = {} }: Columns): string {
  const name = heading
    .toLowerCase()
    .replace(MARK, "")
    .replace(/[\s_-]+/g, "_");
  return Object.hasOwn(synonyms, name) ? String(synonyms[name]) : name;
}

function missingFrom(cells: readonly string[], columns: Columns): string[] {
  const names = cells.map((cell) => columnOf(cell, columns));
  return columns.required.filter((column) => !names.includes(column));
}

export function headerAt(cells: readonly string[], columns: Columns): boolean {
  return missingFrom(cells, columns).length === 0;
}

/** Where each column is. Other columns are ignored, unless one looks like a misspelling of ours. */
export function positionsOf(header: readonly string[], columns: Columns): Map<string, number> {
  const names = header.map((cell) => columnOf(cell, columns));
  const known = [...columns.required, ...columns.optional];
  const absent = known.filter((column) => !names.includes(column));

  const positions = new Map<string, number>();
  for (const [position, name] of names.entries()) {
    if (positions.has(name)) throw invalidArgument("csv", `has two columns that mean "${name}"`);
    if (known.includes(name)) {
      positions.set(name, position);
      continue;
    }
    const heading = String(header[position]);
    const bare = columnOf(heading.replace(REMARK, ""), columns);
    const isNumbered = known.includes(bare) && /\d$/.test(heading);
    const meant = isNumbered ? bare : nearestName(bare.replaceAll("_", ""), absent);
    if (meant) {
      const hint = `Put what it holds in one column named ${meant}, or remove it.`;
      throw invalidArgument("csv", `has a column "${heading}" that looks like "${meant}"`, hint);
    }
  }
  return positions;
}

/** Whether a row is the header again, as where files were joined. One that differs is refused. */
export function repeatsHeader(
  cells: readonly string[],
  positions: ReadonlyMap<string, number>,
  columns: Columns,
  line: number,
): boolean {
  if (!headerAt(cells, columns)) return false;
  const names = cells.map((cell) => columnOf(cell, columns));
  const headings = [...columns.required, ...columns.optional].filter((one) => names.includes(one));
  const hasMoved = headings.some((column) => names.indexOf(column) !== positions.get(column));
  // One heading alone may be data, such as "Email" under "Contact by".
  if (hasMoved && headings.length > 1) {
    const hint = "Import each table by itself.";
    throw invalidArgument("csv", `has a second header on line ${line}, with other columns`, hint);
  }
  return [...positions].every(([column, at]) => !names[at] || names[at] === column) && !hasMoved;
}

export function noHeader(rows: readonly string[][], columns: Columns): ApiError {
  const hint = `A header row names the columns ${columns.required.join(", ")}, and optionally ${columns.optional.join(", ")}.`;
  const [closest] = rows.toSorted(
    (a, b) => missingFrom(a, columns).length - missingFrom(b, columns).length,
  );
  if (!closest) return invalidArgument("csv", "is empty", hint);
  const missing = missingFrom(closest, columns).join(" and ");
  const shown = closest.join(", ").slice(0, 200);
  return invalidArgument(
    "csv",
    `has no header with ${missing}; the closest row is "${shown}"`,
    hint,
  );
}
