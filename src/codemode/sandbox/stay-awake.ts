const AWAKE_MS = 0.25;

let until = 0;
let isPolling = false;

/**
 * Keeps the event loop polling for a moment. A program's next call usually comes within it, and
 * putting a core to sleep and waking it costs several times what the call does.
 */
export function stayAwake(): void {
  until = performance.now() + AWAKE_MS;
  if (!isPolling) poll();
}

function poll(): void {
  isPolling = performance.now() < until;
  if (isPolling) setImmediate(poll);
}
