import { existsSync, readFileSync } from "node:fs";
import type { Command } from "commander";
import { defaultDataDir, LOCATION_SETTINGS, savedTokenPath } from "../data-folder.ts";
import { RequestFailure, UsageError } from "../failures.ts";
import { SERVER_DEFAULTS } from "../server-settings.ts";
import { readAs, readSettings } from "../settings.ts";
import { matching, webAddress } from "../value-readers.ts";
import type { Connection } from "./connection.ts";
import { findLocalServer, type LocalServer } from "./local-server.ts";

export const CLIENT_SETTINGS = { dataDir: LOCATION_SETTINGS.dataDir };

const DEFAULT_URL = `http://${SERVER_DEFAULTS.host}:${SERVER_DEFAULTS.port}`;

const readToken = matching(/^[!-~]+$/, "one word of ASCII characters");

/**
 * `BOXWRIGHT_URL` and `BOXWRIGHT_TOKEN` come first, and the local server fills in what they leave
 * out. The connection serves one request, which should follow at once.
 */
export async function connect(command: Command): Promise<Connection> {
  const { BOXWRIGHT_URL, BOXWRIGHT_TOKEN } = process.env;
  const url = BOXWRIGHT_URL ? readAs("BOXWRIGHT_URL", BOXWRIGHT_URL, webAddress) : undefined;
  const token = BOXWRIGHT_TOKEN && readAs("BOXWRIGHT_TOKEN", BOXWRIGHT_TOKEN.trim(), readToken);
  if (url && token) return { url, token };

  const { dataDir } = readSettings(command, CLIENT_SETTINGS);
  const folders = dataDir ? [dataDir] : [false, true].map((demo) => defaultDataDir({ demo }));
  const server = await onlyServerIn(folders, url);
  if (server) return token ? { ...server, token } : withSavedToken(server);
  if (token && !dataDir) return { url: DEFAULT_URL, token };
  throw url ? noTokenFor(url) : noServerIn(folders);
}

async function onlyServerIn(
  folders: readonly string[],
  url: string | undefined,
): Promise<LocalServer | undefined> {
  const found = await Promise.all(folders.map((folder) => findLocalServer(folder, url)));
  const servers = found.filter((server) => server !== undefined);
  if (servers.length <= 1) return servers[0];
  const choices = servers.map((server) => `--data-dir ${server.dataDir}`).join(" or ");
  throw new UsageError(`A server and a demo are both running. Choose with ${choices}.`);
}

function withSavedToken(server: LocalServer): Connection {
  const path = savedTokenPath(server.dataDir);
  if (!existsSync(path)) throw noTokenFor(server.url);
  return {
    ...server,
    token: readAs(path, readFileSync(path, "utf8").trim(), readToken),
    tokenHint: `This was the token in ${path}. \`boxwright operator-token\` makes a new one.`,
  };
}

function noTokenFor(url: string): RequestFailure {
  return new RequestFailure({
    code: "unauthenticated",
    detail: `There is no token for ${url}. A saved one goes only to the local server that made it.`,
    hint: "Set BOXWRIGHT_TOKEN. On the server's machine, `boxwright operator-token` makes one.",
  });
}

function noServerIn(folders: readonly string[]): RequestFailure {
  return new RequestFailure({
    code: "unavailable",
    detail: `No server is running on ${folders.join(" or ")}.`,
    hint:
      "Start one with `boxwright serve`, name its folder with --data-dir, " +
      "or set BOXWRIGHT_URL and BOXWRIGHT_TOKEN.",
  });
}
