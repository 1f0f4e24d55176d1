import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { mailboxAddress } from "../../src/mailplane/answers/internal-addresses.ts";
import { accepts } from "../../src/mailplane/servers/mail-folder.ts";
import { PATHS } from "../../src/mailplane/servers/plan.ts";
import { SERVER_ENV } from "../../src/mailplane/servers/system.ts";
import type { MailServer } from "../harness/mail-server.ts";

export interface StaticMailbox {
  readonly id: string;
  readonly address: string;
}

export interface Site {
  readonly folder: string;
  readonly mail: MailServer;
  readonly mailboxes: readonly StaticMailbox[];
}

/**
 * Turns a running `mail serve` into the same Postfix and Dovecot on hash tables and a passwd file.
 * Dovecot still keeps quotas, and with `checksQuota` Postfix asks it at each recipient, which is how
 * such a server refuses mail for a full mailbox instead of bouncing it. The lookup service is
 * frozen, so any use of it would stall the run.
 */
export async function switchToStaticTables(
  { mail, folder, mailboxes }: Site,
  { checksQuota }: { checksQuota: boolean },
): Promise<Disposable> {
  const file = (name: string) => join(folder, "mail", "config", name);
  const write = (name: string, line: (mailbox: StaticMailbox) => string) =>
    writeFileSync(file(name), `${[...new Set(mailboxes.map(line))].join("\n")}\n`);
  function edit(name: string, pattern: RegExp, replacement: string): void {
    writeFileSync(file(name), readFileSync(file(name), "utf8").replace(pattern, replacement));
  }

  write("domains", ({ address }) => `${address.split("@")[1]} hosted`);
  write("recipients", ({ id, address }) => `${address} ${mailboxAddress(id)}`);
  write("users", ({ id, address }) =>
    [mailboxAddress(id), address]
      .map((name) => `${name}:::::::userdb_user=${id} userdb_quota_rule=*:bytes=5G`)
      .join("\n"),
  );
  execFileSync("postmap", ["-c", file("."), file("domains"), file("recipients")], {
    env: SERVER_ENV,
  });

  edit("main.cf", /pipemap:.*, (\S+) \}/, "$1");
  edit("main.cf", /socketmap:unix:(\S+)\/for-postfix\/tables:/g, "hash:$1/config/");
  edit("main.cf", /^smtpd_end_of_data_restrictions = .*/m, "");
  rmSync(join(folder, "mail", PATHS.quota));
  if (checksQuota) edit("dovecot.conf", new RegExp(PATHS.quotaStatus), PATHS.quota);
  else edit("main.cf", /^quota_check = .*/m, "quota_check =");
  edit(
    "dovecot.conf",
    /lua\n {2}args = file=(\S+)\/lookups.lua blocking=no/,
    "passwd-file\n  args = $1/users",
  );
  edit("dovecot.conf", / quota_clone\n/, "\n");

  for (const [program, port] of [
    ["dovecot", mail.ports.imap],
    ["postfix", mail.ports.smtp],
  ] as const) {
    const old = mail.pidOf(program);
    process.kill(old);
    while (mail.pidOf(program) === old || !(await accepts({ host: "127.0.0.1", port })))
      await pause(50);
  }
  const lookups = mail.pidOf("lookups");
  process.kill(lookups, "SIGSTOP");
  return { [Symbol.dispose]: () => void process.kill(lookups, "SIGCONT") };
}
