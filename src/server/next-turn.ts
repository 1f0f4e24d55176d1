import { setImmediate } from "node:timers/promises";

let turn: Promise<void> | undefined;

/**
 * Resolves once every request that is ready has been read. Those that wait for it then go through
 * each step side by side, while that step's code is in the processor's caches.
 */
export function nextTurn(): Promise<void> {
  turn ??= setImmediate().then(() => {
    turn = undefined;
  });
  return turn;
}
