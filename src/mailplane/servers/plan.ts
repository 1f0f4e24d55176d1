export const LARGEST_MESSAGE = 50 * 1024 * 1024;

/** Debian's own account for mail. It owns the messages, and cannot read the database or the key. */
export const MAIL_USER = "mail";

/** What is where in the mail folder, which is `mail/` in the data folder. */
export const PATHS = {
  lock: "running",
  config: "config",
  certificate: "config/tls.crt",
  key: "config/tls.key",
  script: "config/lookups.lua",
  loginEndpoint: "config/login-endpoint",
  mailboxes: "mailboxes",
  queue: "queue",
  postfixData: "postfix",
  dovecotData: "dovecot",
  forPostfix: "for-postfix",
  tables: "for-postfix/tables",
  quota: "for-postfix/quota",
  submission: "for-postfix/submission",
  forwarding: "for-postfix/forwarding",
  forDovecot: "for-dovecot",
  usage: "for-dovecot/usage",
  forLookups: "for-lookups",
  quotaStatus: "for-lookups/quota-status",
} as const;

export interface Endpoint {
  readonly host: string;
  readonly port: number;
}

export const PORT_NAMES = [
  "smtpPort",
  "submissionPort",
  "smtpsPort",
  "imapPort",
  "imapsPort",
] as const;

/** All that the two servers' settings are made from. Nothing in it comes from the database. */
export interface Plan extends Readonly<Record<(typeof PORT_NAMES)[number], number>> {
  readonly listen: readonly string[];
  readonly mailHost: string;
  readonly outbound: "direct" | "off" | Endpoint;
  readonly spamMilter: Endpoint | undefined;
}
