import { distance } from "fastest-levenshtein";

/** No known name is this long, and comparing costs the product of the two lengths. */
const LONGEST_NAME = 100;

/** The known name that `wanted` most likely meant, or nothing when none is close. */
export function nearestName(wanted: string, known: Iterable<string>): string | undefined {
  if (wanted.length > LONGEST_NAME) return undefined;
  let nearest: string | undefined;
  let lowest = 0.5;
  for (const name of known) {
    const score = difference(wanted.toLowerCase(), name.toLowerCase());
    if (score < lowest) {
      nearest = name;
      lowest = score;
    }
  }
  return nearest;
}

/**
 * From 0 (the same) to 1. A name inside another, like `id` in `account_id`, counts as close, as do
 * the same letters in another order.
 */
function difference(a: string, b: string): number {
  const edits = distance(a, b) / Math.max(a.length, b.length, 1);
  const isPart = a.split(/[._]/).includes(b) || b.split(/[._]/).includes(a);
  return isPart || letters(a) === letters(b) ? edits * 0.49 : edits;
}

function letters(name: string): string {
  return [...name].sort().join("");
}
