import { existsSync } from "node:fs";
import { SIGN_IN_LINK_MINUTES } from "../access/sign-in-links.ts";
import { SetupError } from "../errors/setup-error.ts";
import { savedTokenPath } from "./data-folder.ts";
import { releaseMemoryWhenIdle } from "./idle-memory.ts";
import { nextStopSignal, openLog } from "./long-running.ts";
import { operatorSignInLink, saveFirstOperatorToken } from "./operator-tokens.ts";
import { announceServer } from "./running-servers.ts";
import type { ServeOptions } from "./serve-options.ts";
import { type RunningServer, startServer } from "./start-server.ts";

export async function serveUntilStopped(options: ServeOptions): Promise<void> {
  const stopSignal = nextStopSignal();
  const log = openLog(options.logLevel);
  const server = await startServer(options, log).catch((error) => {
    throw inPlainWords(error, options);
  });
  try {
    const { store, services } = server.runtime;
    const isFirstStart = await saveFirstOperatorToken(store, options.dataDir);
    const link =
      isFirstStart || options.demo
        ? await operatorSignInLink(store, services.publicUrl)
        : undefined;
    const withdraw = announceServer(options.dataDir, server);
    releaseMemoryWhenIdle();
    console.log(greeting(server, options, link));
    log.info({ signal: await stopSignal }, "stopping");
    withdraw();
  } finally {
    await server.close();
  }
  log.info("stopped");
  // A log that nobody reads, or a database that hangs, would keep the process alive.
  setTimeout(() => process.exit(), 1000).unref();
}

function inPlainWords(error: NodeJS.ErrnoException, { host, port, dataDir }: ServeOptions): Error {
  if (error.code === "EADDRINUSE") {
    return new SetupError(`Port ${port} on ${host} is already in use. Choose another with --port.`);
  }
  if (error.syscall === "listen" || error.syscall === "getaddrinfo") {
    return new SetupError(`Cannot listen on ${host}:${port} (${error.code}). See --host, --port.`);
  }
  if (error.path?.startsWith(dataDir)) {
    return new SetupError(`Cannot use the data folder (${error.message}). See --data-dir.`);
  }
  return error;
}

function greeting({ url, runtime }: RunningServer, options: ServeOptions, link?: string): string {
  const tokenPath = savedTokenPath(options.dataDir);
  const token = existsSync(tokenPath) ? `in ${tokenPath}` : "make one: boxwright operator-token";
  const database = options.databaseUrl ? "PostgreSQL" : "SQLite";
  return [
    `Boxwright is listening on ${url}`,
    `  Data folder     ${options.dataDir} (database: ${database})`,
    `  Operator token  ${token}`,
    ...(link ? [`  Sign in         ${link} (once, within ${SIGN_IN_LINK_MINUTES} minutes)`] : []),
    `  MCP clients     connect to ${runtime.services.publicUrl}/mcp (Streamable HTTP)`,
    '                  with the header "Authorization: Bearer TOKEN"',
  ].join("\n");
}
