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
    const meant = nearestName(name.replaceAll("_", ""), absent);
    if (meant) {
      const hint = `Rename it to ${meant}, or remove it.`;
      throw invalidArgument(
        "csv",
        `has a column "${header[position]}" that looks like "${meant}"`,
        hint,
      );
    }
  }
  return positions;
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
