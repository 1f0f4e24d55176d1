import { setImmediate } from "node:timers/promises";

let turn: Promise<void> | undefined;

/**
 * Resolves once all the input that is ready has been read. Those who wait for it then go through
 * each step side by side, while its code is in the processor's caches.
 */
export function nextTurn(): Promise<void> {
  turn ??= setImmediate().then(() => {
    turn = undefined;
  });
  return turn;
}

/** Those who ask for one key in one turn share a lookup. It begins after they all asked. */
export function sharedByTurn<Found>(
  lookUp: (key: string) => Promise<Found>,
): (key: string) => Promise<Found> {
  const waiting = new Map<string, Promise<Found>>();

  async function lookUpNextTurn(key: string): Promise<Found> {
    await nextTurn();
    waiting.delete(key);
    return lookUp(key);
  }

  return (key) => {
    const found = waiting.get(key) ?? lookUpNextTurn(key);
    waiting.set(key, found);
    return found;
  };
}
