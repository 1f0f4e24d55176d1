import { printableLine, printableText } from "./printable.ts";

// No value is ever cut: it may be a secret that is shown once, or a DNS record to be copied.

type Fields = Readonly<Record<string, unknown>>;

interface Page extends Fields {
  readonly items: readonly unknown[];
  readonly page: number;
  readonly page_size: number;
  readonly total: number;
}

export function printResult(result: unknown, { json }: { json?: boolean | undefined }): void {
  console.log(json ? formatJson(result) : formatResult(result));
}

export function formatJson(value: unknown): string {
  return printableText(JSON.stringify(value, null, 2));
}

export function formatResult(result: unknown): string {
  if (Array.isArray(result)) return formatList(result);
  if (typeof result === "string") return printableText(result);
  if (!hasFields(result)) return formatCell(result);
  if (isPage(result)) return formatPage(result);
  return Object.keys(result).length === 0 ? "Done." : formatFields(result);
}

function formatPage({ items, page, page_size, total }: Page): string {
  if (items.length === total) return formatList(items);
  const pages = Math.ceil(total / page_size);
  const next = page < pages ? ` For more, add --page ${page + 1}.` : "";
  return `${formatList(items)}\n\nPage ${page} of ${pages}, ${total} in all.${next}`;
}

function formatList(items: readonly unknown[]): string {
  if (items.length === 0) return "None.";
  if (!items.every(hasFields)) return items.map(formatCell).join("\n");
  const columns = [...new Set(items.flatMap(Object.keys))].sort(inReadingOrder);
  const header = columns.map((name) => printableLine(name).toUpperCase());
  return align([
    header,
    ...items.map((item) => columns.map((name) => formatCell(abridged(item[name])))),
  ]);
}

/** What identifies a thing comes first, and its times last. */
function inReadingOrder(a: string, b: string): number {
  const rank = (name: string) => ["name", "id"].indexOf(name) + (name.endsWith("_at") ? -1 : 0);
  return rank(b) - rank(a);
}

/**
 * In a table, a reference such as an account's `client` shows as its name. So do the things in a
 * nested list that have an id, such as a domain's tags, since another command shows them whole.
 */
function abridged(value: unknown): unknown {
  if (Array.isArray(value) && value.every(isNamed))
    return [...new Set(value.map(({ name }) => name))];
  const isReference = hasFields(value) && Object.keys(value).sort().join() === "id,name";
  return isReference ? value.name : value;
}

function isNamed(value: unknown): value is Fields {
  return hasFields(value) && "id" in value && "name" in value;
}

/** One line for each field, then a block for each that is a table or has several lines. */
function formatFields(fields: Fields): string {
  const entries = Object.entries(fields).sort(([a], [b]) => inReadingOrder(a, b));
  const lines = entries
    .filter(([, value]) => !needsBlock(value))
    .map(([name, value]) => [printableLine(name), formatCell(value)]);
  const blocks = entries
    .filter(([, value]) => needsBlock(value))
    .map(([name, value]) => {
      const block = formatResult(value);
      return entries.length === 1 ? block : `${printableLine(name)}:\n${block}`;
    });
  return [align(lines), ...blocks].filter(Boolean).join("\n\n");
}

function needsBlock(value: unknown): boolean {
  if (typeof value === "string") return value.includes("\n");
  return Array.isArray(value) && value.some(hasFields);
}

function formatCell(value: unknown): string {
  if (value === null || value === undefined) return "-";
  if (Array.isArray(value) && !value.some(hasFields))
    return value.map(formatCell).join(", ") || "-";
  return printableLine(typeof value === "string" ? value : JSON.stringify(value));
}

/** A longer cell pushes the rest of its own row along, and leaves the other rows as they are. */
const WIDEST_COLUMN = 60;

function align(rows: readonly (readonly string[])[]): string {
  const widths: number[] = [];
  for (const row of rows) {
    row.forEach((cell, column) => {
      widths[column] = Math.max(widths[column] ?? 0, Math.min(cell.length, WIDEST_COLUMN));
    });
  }
  const pad = (cell: string, column: number) => cell.padEnd(widths[column] ?? 0);
  return rows.map((row) => [...row.slice(0, -1).map(pad), row.at(-1)].join("  ")).join("\n");
}

function hasFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isPage(fields: Fields): fields is Page {
  return Array.isArray(fields.items) && "page_size" in fields && "total" in fields;
}
