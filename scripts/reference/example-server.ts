import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pino } from "pino";
import { createOperatorToken } from "../../src/access/service-accounts.ts";
import { SERVER_DEFAULTS } from "../../src/cli/server-settings.ts";
import { startServer } from "../../src/cli/start-server.ts";
import type { Store } from "../../src/store/store.ts";
import type { Peer } from "../examples/wire.ts";

/** Nothing listens on the discard port, so no example reaches DNS or sends mail. */
const CLOSED_PORT = "127.0.0.1:9";

export interface ExampleServer {
  readonly operator: Peer;
  readonly store: Store;
}

/** Runs `use` beside a real server with an empty database, which is then removed. */
export async function withExampleServer<Result>(
  use: (server: ExampleServer) => Promise<Result>,
): Promise<Result> {
  const dataDir = await mkdtemp(join(tmpdir(), "boxwright-reference-"));
  const settings = {
    ...SERVER_DEFAULTS,
    dataDir,
    port: 0,
    rateLimit: 0,
    publicUrl: "https://boxwright.example.com",
    mailHost: "mail.example.com",
    dnsServers: [CLOSED_PORT],
    smtpUrl: `smtp://${CLOSED_PORT}`,
  };
  const server = await startServer(settings, pino({ level: "error" }));
  try {
    const { store } = server.runtime;
    const { token } = await store.write((db) => createOperatorToken(db, "Operator"));
    return await use({ operator: { url: server.url, token }, store });
  } finally {
    await server.close();
    await rm(dataDir, { recursive: true, force: true });
  }
}
