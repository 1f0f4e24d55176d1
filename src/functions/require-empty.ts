import { type Countable, count } from "../catalog/paging.ts";
import { ApiError } from "../errors/api-error.ts";

/** Refuses to delete something that still holds rows, and says how many of each noun. */
export async function requireEmpty(
  holder: string,
  contents: Readonly<Record<string, Countable>>,
): Promise<void> {
  const held: string[] = [];
  for (const [noun, rows] of Object.entries(contents)) {
    const total = await count(rows);
    if (total > 0) held.push(`${total} ${total === 1 ? noun : plural(noun)}`);
  }
  if (held.length === 0) return;
  const list = new Intl.ListFormat("en-GB").format(held);
  throw new ApiError("conflict", `The ${holder} still holds ${list}.`, {
    hint: "Remove what it holds first.",
  });
}

function plural(noun: string): string {
  return /[sx]$/.test(noun) ? `${noun}es` : `${noun}s`;
}
