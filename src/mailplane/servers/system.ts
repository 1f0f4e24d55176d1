import { spawnSync } from "node:child_process";
import { SetupError } from "../../errors/setup-error.ts";

/** All the environment that the mail servers get, so that none of our secrets reaches them. */
export const SERVER_ENV = {
  PATH: `${process.env.PATH ?? ""}:/usr/sbin:/usr/bin`.replace(/^:/, ""),
};

export interface SystemUser {
  readonly uid: number;
  readonly gid: number;
}

export type CommandLine = readonly [program: string, ...words: string[]];

function run([program, ...words]: CommandLine) {
  return spawnSync(program, words, { env: SERVER_ENV, encoding: "utf8", maxBuffer: Infinity });
}

/** What a program prints, or nothing if it is missing or fails. */
export function outputOf(...command: CommandLine): string | undefined {
  const { status, stdout } = run(command);
  return status === 0 ? stdout.trim() : undefined;
}

export function mustRun(...command: CommandLine): string {
  const { status, stdout, stderr, error } = run(command);
  if (status === 0) return stdout.trim();
  throw new SetupError(`${command[0]} failed: ${error?.message ?? stderr.trim()}`);
}

export function findUser(nameOrId: string | number): SystemUser | undefined {
  const [, , uid, gid] = outputOf("getent", "passwd", String(nameOrId))?.split(":") ?? [];
  return uid === undefined ? undefined : { uid: Number(uid), gid: Number(gid) };
}

export function requireUser(name: string): SystemUser {
  const user = findUser(name);
  if (user) return user;
  throw new SetupError(`The system has no user ${name}. Add one: adduser --system --group ${name}`);
}
