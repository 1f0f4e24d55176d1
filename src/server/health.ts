import type { FastifyInstance } from "fastify";
import type { Dependencies } from "./dependencies.ts";

export function registerHealth(app: FastifyInstance, { runtime }: Dependencies): void {
  const quiet = { logLevel: "warn" } as const;

  app.get("/healthz", quiet, () => ({ status: "ok" }));

  app.get("/readyz", quiet, async () => {
    await runtime.store.reader.selectFrom("settings").select("name").limit(1).execute();
    return { status: "ready" };
  });
}
