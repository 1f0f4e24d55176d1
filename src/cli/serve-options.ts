import type { Command } from "commander";
import { defaultDataDir, LOCATION_SETTINGS } from "./data-folder.ts";
import { LIMIT_SETTINGS, limitsFrom } from "./limit-settings.ts";
import { SERVER_DEFAULTS, type ServerSettings } from "./server-settings.ts";
import { readSettings, type Settings } from "./settings.ts";
import {
  hostName,
  ipAndPort,
  ipRange,
  listOf,
  mailAddress,
  matching,
  oneOf,
  someText,
  trueOrFalse,
  urlWith,
  webAddress,
  webOrigin,
  wholeNumber,
} from "./value-readers.ts";

/** A new server setting is an entry here, a field of `ServerSettings` and a row in docs/cli.md. */
export const SERVE_SETTINGS = {
  host: {
    takes: "address",
    help: "The address to listen on",
    default: SERVER_DEFAULTS.host,
    read: someText,
  },
  port: {
    takes: "number",
    help: "The port to listen on; 0 picks a free one",
    default: SERVER_DEFAULTS.port,
    read: wholeNumber(0, 65_535),
  },
  ...LOCATION_SETTINGS,
  secretKey: {
    takes: "hex",
    help: "The key that seals stored secrets, in place of secret.key in the data folder",
    read: matching(/^\s*[0-9a-f]{64}\s*$/i, "64 hexadecimal digits, as from openssl rand -hex 32"),
  },
  publicUrl: {
    takes: "url",
    help: "Where callers reach the server; by default the listening address",
    read: webAddress,
  },
  demo: {
    help: "Fill an empty database with sample data, by default in a data folder of its own",
    read: trueOrFalse,
  },
  rateLimit: {
    takes: "number",
    help: "Requests a minute for each caller; 0 is no limit",
    default: SERVER_DEFAULTS.rateLimit,
    read: wholeNumber(0),
  },
  dnsServers: {
    takes: "ip:port,...",
    help: "The resolvers that DNS checks ask; by default the system's",
    read: listOf(ipAndPort),
  },
  dnsCheckSeconds: {
    takes: "seconds",
    help: "How often each domain's DNS is checked in the background",
    default: SERVER_DEFAULTS.dnsCheckSeconds,
    read: wholeNumber(1, 31_536_000),
  },
  mailHost: {
    takes: "name",
    help: "The name that MX and SPF records point to",
    read: hostName,
  },
  smtpUrl: {
    takes: "url",
    help: "The mail server for invitations and forwarding confirmations",
    read: urlWith("smtp", "smtps"),
  },
  mailFrom: {
    takes: "address",
    help: "The sender of those letters; by default boxwright@ the mail host or public name",
    read: mailAddress,
  },
  trustProxy: {
    takes: "ip/bits,...",
    help: "The reverse proxies whose X-Forwarded-For tells where a login comes from",
    read: listOf(ipRange),
  },
  allowedOrigins: {
    takes: "origin,...",
    help: "Web pages, besides the server's own, that may call /mcp",
    read: listOf(webOrigin),
  },
  logLevel: {
    takes: "level",
    help: "The least that is logged: debug, info, warn, error or silent",
    default: "info",
    read: oneOf(["debug", "info", "warn", "error", "silent"]),
  },
  ...LIMIT_SETTINGS,
} satisfies Settings;

export interface ServeOptions extends ServerSettings {
  readonly logLevel: string;
}

export function readServeOptions(command: Command): ServeOptions {
  const { dataDir, demo = false, ...rest } = readSettings(command, SERVE_SETTINGS);
  return { ...rest, demo, limits: limitsFrom(rest), dataDir: dataDir ?? defaultDataDir({ demo }) };
}
