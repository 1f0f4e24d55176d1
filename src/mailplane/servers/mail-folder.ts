import { execFile } from "node:child_process";
import { once } from "node:events";
import {
  chmodSync,
  chownSync,
  lstatSync,
  mkdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { connect, createServer, type NetConnectOpts } from "node:net";
import { join } from "node:path";
import { promisify } from "node:util";
import { validate as isUuid } from "uuid";
import { SetupError } from "../../errors/setup-error.ts";
import type { LoginEndpoint } from "../lookups.ts";
import { dovecotConf } from "./dovecot-config.ts";
import { dovecotScript } from "./dovecot-script.ts";
import { MAIL_USER, PATHS, type Plan } from "./plan.ts";
import { mainCf, masterCf } from "./postfix-config.ts";
import { requireUser, SERVER_ENV, type SystemUser } from "./system.ts";

const ROOT: SystemUser = { uid: 0, gid: 0 };
const QUEUES =
  "active bounce corrupt defer deferred flush hold incoming maildrop private public saved trace";

/**
 * Makes the mail folder the current one, which the rest of this file works in. That keeps socket
 * paths short, and the data folder's owner cannot swap in settings of its own for root to run.
 */
export function enterMailFolder(dataDir: string): void {
  const path = join(dataDir, "mail");
  mkdirSync(path, { recursive: true, mode: 0o700 });
  const named = lstatSync(path);
  process.chdir(path);
  const { uid, mode, ino } = statSync(".");
  if (
    named.uid !== ROOT.uid ||
    (named.isDirectory() && named.ino !== ino) ||
    uid !== ROOT.uid ||
    mode & 0o022
  ) {
    throw new SetupError(
      `${path} holds settings that root runs, so only root may change it. ` +
        `Check what is in it, then: chown -h root: ${path} && chmod 711 ${path}`,
    );
  }
  chmodSync(".", 0o711);
}

export async function accepts(address: NetConnectOpts): Promise<boolean> {
  const socket = connect(address);
  return once(socket, "connect")
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}

/** The lock is a listening socket, which does not outlive its process. Gives its release. */
export async function lockMailFolder(): Promise<() => void> {
  if (await accepts({ path: PATHS.lock })) {
    throw new SetupError(
      `Another "boxwright mail serve" is using ${process.cwd()}. Stop it first.`,
    );
  }
  rmSync(PATHS.lock, { force: true });
  const lock = createServer((socket) => socket.destroy());
  await once(lock.listen(PATHS.lock), "listening");
  return () => lock.close();
}

/** Makes what is missing, and writes the settings afresh. `dataOwner` makes the lookup sockets. */
export function prepareMailFolder(
  plan: Plan,
  root: string,
  dataOwner: number,
  lookups: SystemUser,
): void {
  const postfix = requireUser("postfix");
  const mail = requireUser(MAIL_USER);

  rmSync(PATHS.config, { recursive: true, force: true });
  rmSync(PATHS.dovecotData, { recursive: true, force: true });
  makeFolder(PATHS.config, ROOT, 0o755);
  makeFolder(PATHS.dovecotData, ROOT, 0o755);
  makeFolder(PATHS.mailboxes, mail, 0o700);
  makeFolder(PATHS.postfixData, postfix, 0o700);
  makeFolder(PATHS.forPostfix, { uid: dataOwner, gid: postfix.gid }, 0o710);
  makeFolder(PATHS.forDovecot, { uid: dataOwner, gid: mail.gid }, 0o710);
  makeFolder(PATHS.forLookups, { uid: ROOT.uid, gid: lookups.gid }, 0o710);
  makeFolder(PATHS.queue, ROOT, 0o755);
  makeFolder(join(PATHS.queue, "pid"), ROOT, 0o755);
  for (const name of QUEUES.split(" ")) makeFolder(join(PATHS.queue, name), postfix, 0o700);

  const written = "# Written at each start of boxwright mail serve. Changes here do not last.\n";
  writeFile(join(PATHS.config, "main.cf"), written + mainCf(plan, root));
  writeFile(join(PATHS.config, "master.cf"), written + masterCf(plan, root));
  writeFile(join(PATHS.config, "dovecot.conf"), written + dovecotConf(plan, root));
  writeFile(PATHS.script, dovecotScript(root), requireUser("dovecot"));
}

export function publishLoginEndpoint({ port, secret }: LoginEndpoint): void {
  writeFile(PATHS.loginEndpoint, `${port}\n${secret}\n`, requireUser("dovecot"));
}

export function withdrawLoginEndpoint(): void {
  rmSync(PATHS.loginEndpoint, { force: true });
}

/** Runs as the mail user, so that no link in a mailbox can lead it anywhere else. */
export async function removeMail(mailboxId: string): Promise<void> {
  if (!isUuid(mailboxId)) throw new Error("That is no mailbox id.");
  const options = { ...requireUser(MAIL_USER), env: SERVER_ENV };
  await promisify(execFile)("rm", ["-rf", join(PATHS.mailboxes, mailboxId)], options);
}

function makeFolder(path: string, { uid, gid }: SystemUser, mode: number): void {
  mkdirSync(path, { recursive: true, mode });
  chownSync(path, uid, gid);
  chmodSync(path, mode);
}

/** Only root and the reader's group can read it, and nobody sees it half written. */
function writeFile(path: string, text: string, reader = ROOT): void {
  const draft = `${path}.new`;
  writeFileSync(draft, text, { mode: 0o600 });
  chownSync(draft, ROOT.uid, reader.gid);
  chmodSync(draft, 0o640);
  renameSync(draft, path);
}
