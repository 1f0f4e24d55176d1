import { setTimeout as sleep } from "node:timers/promises";
import type { FastifyInstance } from "fastify";
import { unavailable } from "../errors/api-error.ts";
import type { Dependencies } from "./dependencies.ts";

const READY_WITHIN_MS = 3000;

export function registerHealth(app: FastifyInstance, { runtime }: Dependencies): void {
  const quiet = { logLevel: "warn" } as const;

  app.get("/healthz", quiet, () => ({ status: "ok" }));

  app.get("/readyz", quiet, async () => {
    const answered = new AbortController();
    await Promise.race([runtime.store.check(), giveUp(answered.signal)]).finally(() =>
      answered.abort(),
    );
    return { status: "ready" };
  });
}

async function giveUp(signal: AbortSignal): Promise<never> {
  await sleep(READY_WITHIN_MS, undefined, { signal });
  throw unavailable("The database does not answer.");
}
