import { nearestName } from "../../text/nearest.ts";

/** A hint that names the nearest right name, if any is near. */
export function didYouMean(wanted: string, known: Iterable<string>): string | undefined {
  const nearest = nearestName(wanted, known);
  return nearest === undefined ? undefined : `Did you mean '${nearest}'?`;
}
