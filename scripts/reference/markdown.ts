import type { Cell, Table } from "../../src/server/docs/outline.ts";

export function markdownTable({ header, rows }: Table): string {
  const line = (cells: readonly Cell[]) => `| ${cells.map(cell).join(" | ")} |`;
  return [line(header), `|${"---|".repeat(header.length)}`, ...rows.map(line)].join("\n");
}

/** Keeps a word in angle brackets from being read as a tag. */
export function prose(text: string): string {
  return text.replaceAll("<", "&lt;");
}

function cell(content: Cell): string {
  const text = typeof content === "string" ? prose(content) : `\`${content.code}\``;
  return text.replaceAll("|", "\\|");
}
