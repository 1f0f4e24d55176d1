import { chmodSync, mkdirSync, readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { SetupError } from "../../errors/setup-error.ts";
import { type CommandLine, outputOf } from "./system.ts";

const MOUNT_POINT = "/run/boxwright-mail";
const MOUNT_AND_RUN = 'mount --no-canonicalize --bind . "$0" && exec "$@"';
/** A socket's path holds 107 bytes, and Dovecot's longest adds about 40 to the folder's. */
const LONGEST_ROOT = 65;
const OTHERS_MAY_PASS = 0o001;
const OTHERS_MAY_USE = 0o066;

/** How Postfix and Dovecot, which run as users of their own, reach the mail folder. */
export interface View {
  /** The path at which they see it. */
  readonly root: string;
  command(...command: CommandLine): CommandLine;
}

/**
 * Each server gets a mount namespace in which the current folder also appears at a short, open
 * path. So the data folder stays closed wherever it is, and the mount ends with the server. Where
 * mounting is forbidden, as in most containers, they go through the data folder.
 */
export function viewOfCurrentFolder(): View {
  const mounted: View = {
    root: MOUNT_POINT,
    command: (...command) => [
      "unshare",
      "--mount",
      "sh",
      "-c",
      MOUNT_AND_RUN,
      MOUNT_POINT,
      ...command,
    ],
  };
  mkdirSync(MOUNT_POINT, { recursive: true });
  if (outputOf(...mounted.command("true")) !== undefined) return mounted;

  const root = process.cwd();
  openWayTo(root);
  return { root, command: (...command) => command };
}

function openWayTo(root: string): void {
  const dataDir = dirname(root);
  const refuse = (advice: string) =>
    new SetupError(`Mounting is not allowed here, so the mail servers must use ${root}. ${advice}`);

  if (root.length > LONGEST_ROOT || !/^[\w./-]+$/.test(root)) {
    throw refuse("Move the data folder to a short, plain path, such as /var/lib/boxwright.");
  }
  const closed = foldersAbove(dataDir).filter((path) => !(statSync(path).mode & OTHERS_MAY_PASS));
  if (closed.length > 0) {
    throw refuse(`Move the data folder to /var/lib/boxwright, or: chmod o+x ${closed.join(" ")}`);
  }
  const { mode } = statSync(dataDir);
  if (mode & OTHERS_MAY_PASS) return;
  const exposed = readdirSync(dataDir)
    .map((name) => join(dataDir, name))
    .filter((path) => statSync(path).mode & OTHERS_MAY_USE);
  if (exposed.length > 0)
    throw refuse(`First close what is beside it: chmod go= ${exposed.join(" ")}`);
  chmodSync(dataDir, mode | OTHERS_MAY_PASS);
}

function foldersAbove(path: string): string[] {
  const parent = dirname(path);
  return parent === path ? [] : [...foldersAbove(parent), parent];
}
