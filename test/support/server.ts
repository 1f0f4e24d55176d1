import { pino } from "pino";
import { afterAll, beforeAll } from "vitest";
import { NO_DNS } from "../../scripts/examples/dead-ends.ts";
import { createOperatorToken } from "../../src/access/service-accounts.ts";
import { SERVER_DEFAULTS } from "../../src/cli/server-settings.ts";
import { startServer } from "../../src/cli/start-server.ts";
import { freshLocation } from "./database.ts";
import { restClient } from "./interfaces/rest.ts";

/** A real server on loopback with a database of its own, or the one that `settings` names. */
export async function startTestServer(settings = {}) {
  const fresh = settings.dataDir ? undefined : await freshLocation();
  const { dataDir, databaseUrl } = fresh ?? settings;
  const logs: string[] = [];
  const server = await startServer(
    {
      ...SERVER_DEFAULTS,
      port: 0,
      rateLimit: 0,
      dnsServers: [NO_DNS],
      dataDir,
      databaseUrl,
      ...settings,
    },
    pino({}, { write: (line) => logs.push(line) }),
  );
  const { token } = await server.runtime.store.write((db) => createOperatorToken(db, "Tests"));
  return {
    ...server,
    location: { dataDir, databaseUrl },
    logs,
    operator: restClient(server.url, token),
    as: (other) => restClient(server.url, other),
    async close() {
      await server.close();
      await fresh?.remove();
    },
  };
}

/** One server for a file or a `describe`. Its fields are there once the tests start. */
export function useServer(settings = {}) {
  const server = {} as Awaited<ReturnType<typeof startTestServer>>;
  beforeAll(async () => {
    Object.assign(server, await startTestServer(settings));
  });
  afterAll(() => server.close?.());
  return server;
}
