import { existsSync } from "node:fs";
import { outputOf } from "./system.ts";

const DOVECOT_PARTS = {
  "dovecot-imapd": "/usr/lib/dovecot/imap",
  "dovecot-lmtpd": "/usr/lib/dovecot/lmtp",
  "dovecot-auth-lua": "/usr/lib/dovecot/modules/auth/libauthdb_lua.so",
};

/** What is wrong with the installed Postfix and Dovecot, each with its remedy. */
export function installationProblems(): string[] {
  const postfix = outputOf("postconf", "-dh", "mail_version");
  const dovecot = outputOf("dovecot", "--version")?.split(" ")[0];
  const missing = [
    ...(postfix ? [] : ["postfix"]),
    ...Object.entries(DOVECOT_PARTS).flatMap(([name, file]) =>
      dovecot && existsSync(file) ? [] : name,
    ),
    ...(outputOf("openssl", "version") ? [] : ["openssl"]),
  ];

  const problems: string[] = [];
  if (missing.length > 0) {
    problems.push(`Some programs are missing. Install them: apt-get install ${missing.join(" ")}`);
  }
  // The setting came with the full fix, in 3.7.10, 3.8.5 and 3.9.
  if (postfix && !outputOf("postconf", "-dh", "smtpd_forbid_bare_newline_reject_code")) {
    problems.push(
      `Postfix ${postfix} has no defence against SMTP smuggling. ` +
        "Upgrade it: apt-get install --only-upgrade postfix",
    );
  }
  if (dovecot && !/^2\.3\.(19|2\d)\b/.test(dovecot)) {
    problems.push(
      `Dovecot ${dovecot} is not supported. Install 2.3.19 or a later 2.3, as Debian 12 has.`,
    );
  }
  return problems;
}
