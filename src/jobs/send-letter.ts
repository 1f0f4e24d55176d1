import type { Logger } from "pino";
import type { Keyring } from "../store/keyring.ts";
import type { JobHandler } from "./runner.ts";

/** Well within the time for which a job is claimed. */
const TIMEOUTS = { connectionTimeout: 10_000, greetingTimeout: 10_000, socketTimeout: 30_000 };

const LOOPBACK_HOSTS = ["localhost", "127.0.0.1", "[::1]"];

export interface Sender {
  readonly smtpUrl: string;
  readonly from: string;
}

interface SmtpFailure {
  readonly command?: string;
  readonly responseCode?: number;
  readonly response?: string;
}

/** The handler of `letter.send`, which `queueLetter` asks for. */
export function letterSender({ smtpUrl, from }: Sender, keyring: Keyring, log: Logger): JobHandler {
  return async (payload) => {
    const { to, subject, text } = JSON.parse(
      keyring.unseal((payload as { sealed: string }).sealed),
    );
    const { createTransport } = await import("nodemailer");
    try {
      await createTransport(withDefaults(smtpUrl)).sendMail({
        from: { name: "Boxwright", address: from },
        to: { name: "", address: to },
        subject,
        text,
        headers: { "auto-submitted": "auto-generated" },
      });
    } catch (error) {
      const { command, responseCode = 0, response } = error as SmtpFailure;
      // RFC 5321 4.2.1: a 5xx reply to the recipient would be the same on every later try.
      if (command !== "RCPT TO" || responseCode < 500) throw error;
      log.warn({ response }, "the mail server refused a letter's recipient");
    }
  };
}

/** A password goes to another machine only under TLS, unless the URL itself says otherwise. */
function withDefaults(smtpUrl: string): string {
  const url = new URL(smtpUrl);
  const requireTLS = url.password !== "" && !LOOPBACK_HOSTS.includes(url.hostname);
  for (const [name, value] of Object.entries({ ...TIMEOUTS, requireTLS })) {
    if (!url.searchParams.has(name)) url.searchParams.set(name, String(value));
  }
  return url.href;
}
