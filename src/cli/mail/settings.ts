import { isIP } from "node:net";
import { resolve } from "node:path";
import type { Endpoint, Plan } from "../../mailplane/servers/plan.ts";
import { LOCATION_SETTINGS } from "../data-folder.ts";
import { UsageError } from "../failures.ts";
import { SERVE_SETTINGS } from "../serve-options.ts";
import type { Settings, ValuesOf } from "../settings.ts";
import { hostName, listOf, someText, wholeNumber } from "../value-readers.ts";

// Some of these become Postfix and Dovecot settings, so each reader admits only its own form.

const port = (what: string, usual: number) => ({
  takes: "number",
  help: `The port for ${what}; 0 turns it off`,
  default: usual,
  read: wholeNumber(0, 65_535),
});

const file = (help: string) => ({
  takes: "file",
  help,
  read: (text: string) => resolve(someText(text)),
});

export const MAIL_SETTINGS = {
  ...LOCATION_SETTINGS,
  secretKey: SERVE_SETTINGS.secretKey,
  mailHost: { ...SERVE_SETTINGS.mailHost, help: "This server's name; by default the machine's" },
  listen: {
    takes: "ip,...",
    help: "The addresses to listen on",
    default: ["127.0.0.1"],
    read: listOf(ipAddress),
  },
  smtpPort: port("incoming mail", 25),
  submissionPort: port("sending, with STARTTLS", 587),
  smtpsPort: port("sending, with TLS", 465),
  imapPort: port("IMAP, with STARTTLS", 143),
  imapsPort: port("IMAP, with TLS", 993),
  tlsCert: file("The certificate and its chain, as PEM; without one, a self-signed one"),
  tlsKey: file("The certificate's key"),
  outbound: {
    takes: "how",
    help: "How mail leaves: direct, off, or through the relay smtp://HOST:PORT",
    default: "direct" as const,
    read: outbound,
  },
  spamMilter: {
    takes: "host:port",
    help: "A milter, such as rspamd's, that sees all incoming and submitted mail",
    read: (text) => endpoint(text, "a host and port, such as 127.0.0.1:11332"),
  },
  logLevel: SERVE_SETTINGS.logLevel,
} satisfies Settings;

export type MailOptions = ValuesOf<typeof MAIL_SETTINGS>;

function ipAddress(text: string): string {
  if (isIP(text) && !text.includes("%")) return text;
  throw new UsageError("must be IP addresses, such as 0.0.0.0,::");
}

function outbound(text: string): Plan["outbound"] {
  if (text === "direct" || text === "off") return text;
  const [, relay = ""] = /^smtp:\/\/([^/]+)\/?$/.exec(text) ?? [];
  return endpoint(relay, "direct, off or smtp://HOST:PORT");
}

function endpoint(text: string, expected: string): Endpoint {
  const [, v6, name, digits] = /^(?:\[([\da-f:]+)\]|([\w.-]+)):(\d+)$/i.exec(text) ?? [];
  const host = v6 ?? name;
  const port = Number(digits);
  if (!host || port < 1 || port > 65_535) throw new UsageError(`must be ${expected}`);
  return { host: isIP(host) ? host : hostName(host), port };
}
