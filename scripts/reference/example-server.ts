import type { Socket } from "node:dgram";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import dns2 from "dns2";
import { pino } from "pino";
import { createOperatorToken } from "../../src/access/service-accounts.ts";
import { SERVER_DEFAULTS } from "../../src/cli/server-settings.ts";
import { startServer } from "../../src/cli/start-server.ts";
import type { Store } from "../../src/store/store.ts";
import { NO_SMTP } from "../examples/dead-ends.ts";
import type { Peer } from "../examples/wire.ts";

const NXDOMAIN = 3;

export interface ExampleServer {
  readonly operator: Peer;
  readonly store: Store;
}

/** Runs `use` beside a real server with an empty database, which is then removed. */
export async function withExampleServer<Result>(
  use: (server: ExampleServer) => Promise<Result>,
): Promise<Result> {
  const dataDir = await mkdtemp(join(tmpdir(), "boxwright-reference-"));
  const dns = await startEmptyDns();
  const settings = {
    ...SERVER_DEFAULTS,
    dataDir,
    port: 0,
    rateLimit: 0,
    publicUrl: "https://boxwright.example.com",
    mailHost: "mail.example.com",
    dnsServers: [`127.0.0.1:${dns.address().port}`],
    smtpUrl: NO_SMTP,
  };
  const server = await startServer(settings, pino({ level: "error" }));
  try {
    const { store } = server.runtime;
    const { token } = await store.write((db) => createOperatorToken(db, "Operator"));
    return await use({ operator: { url: server.url, token }, store });
  } finally {
    await server.close();
    dns.close();
    await rm(dataDir, { recursive: true, force: true });
  }
}

/** Knows no name, so the examples show a domain whose records are yet to be published. */
async function startEmptyDns(): Promise<Socket> {
  const dns = dns2.createUDPServer((request, send) => {
    const response = dns2.Packet.createResponseFromRequest(request);
    response.header.rcode = NXDOMAIN;
    send(response);
  });
  await once(dns.bind(0, "127.0.0.1"), "listening");
  return dns;
}
