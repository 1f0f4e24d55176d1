// Runs the scenarios of the official MCP conformance tool that apply to a server with only tools.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pino } from "pino";
import { createOperatorToken } from "../src/access/service-accounts.ts";
import { SERVER_DEFAULTS } from "../src/cli/server-settings.ts";
import { startServer } from "../src/cli/start-server.ts";

/** Fetched on demand, since it needs a newer Node than the project does. */
const TOOL = "@modelcontextprotocol/conformance@0.2.0-alpha.12";

const RUNS = [
  ["server-initialize", "2025-11-25"],
  ["ping", "2025-11-25"],
  ["tools-list", "2025-11-25"],
  ["tools-list", "2026-07-28"],
  ["dns-rebinding-protection", "2025-11-25"],
  ["dns-rebinding-protection", "2026-07-28"],
  ["http-header-validation", "2026-07-28"],
] as const;

if (Number.parseInt(process.versions.node, 10) < 22) {
  console.error("The MCP conformance tool needs Node 22 or later.");
  process.exit(1);
}

// The tool sends no token, so it talks to a proxy that adds one and changes nothing else.
const proxy = createServer().listen(0, "127.0.0.1");
await once(proxy, "listening");
const publicUrl = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`;

const dataDir = await mkdtemp(join(tmpdir(), "boxwright-conformance-"));
const settings = { ...SERVER_DEFAULTS, port: 0, dataDir, publicUrl };
const server = await startServer(settings, pino({ level: "warn" }));
const { token } = await server.runtime.store.write((db) => createOperatorToken(db, "Conformance"));

proxy.on("request", (incoming, outgoing) => {
  const headers = [...incoming.rawHeaders, "authorization", `Bearer ${token}`];
  const options = { method: incoming.method, path: incoming.url, headers };
  const forwarded = request(server.url, options, (answer) => {
    answer.pipe(outgoing.writeHead(answer.statusCode ?? 502, answer.headers));
  });
  incoming.pipe(forwarded).on("error", () => outgoing.destroy());
});

try {
  for (const [scenario, revision] of RUNS) {
    const options = [
      "--url",
      `${publicUrl}/mcp`,
      "--scenario",
      scenario,
      "--spec-version",
      revision,
    ];
    const tool = spawn("npx", ["--yes", TOOL, "server", ...options], { stdio: "inherit" });
    const [code] = await once(tool, "exit");
    if (code !== 0) process.exitCode = 1;
  }
} finally {
  proxy.close();
  await server.close();
  await rm(dataDir, { recursive: true });
}
