import { setImmediate } from "node:timers/promises";

/**
 * Puts off each lookup until every request that is ready has been read. Those requests then go
 * through each step side by side, while its code is in the processor's caches, and those with the
 * same key share one lookup. Nothing stale is shared: it begins after the last of them arrived.
 */
export function batchedByTurn<Found>(
  lookUp: (key: string) => Promise<Found>,
): (key: string) => Promise<Found> {
  const waiting = new Map<string, Promise<Found>>();
  let turn: Promise<void>;

  return (key) => {
    if (waiting.size === 0) turn = setImmediate().then(() => waiting.clear());
    const found = waiting.get(key) ?? turn.then(() => lookUp(key));
    waiting.set(key, found);
    return found;
  };
}
