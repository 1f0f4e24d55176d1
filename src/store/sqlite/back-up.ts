import { randomUUID } from "node:crypto";
import { closeSync, existsSync, fsyncSync, openSync, renameSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { SetupError } from "../../errors/setup-error.ts";

/** Copies one committed state without holding up writers. `target` appears only once it is whole. */
export function backUpSqlite(source: string, target: string): void {
  requireAbsent(target);
  const draft = resolve(`${target}.${randomUUID()}.tmp`);
  const descriptor = openSync(draft, "wx", 0o600);
  try {
    vacuumInto(source, draft);
    fsyncSync(descriptor);
    requireAbsent(target);
    renameSync(draft, target);
  } finally {
    closeSync(descriptor);
    rmSync(draft, { force: true });
  }
}

function requireAbsent(path: string): void {
  if (existsSync(path)) throw new SetupError(`${path} already exists. A backup never overwrites.`);
}

function vacuumInto(source: string, target: string): void {
  const database = new DatabaseSync(source);
  try {
    database.exec("pragma busy_timeout = 2000");
    database.prepare("vacuum into ?").run(target);
  } catch (cause) {
    throw new SetupError(`Cannot copy ${source}: ${(cause as Error).message}.`, { cause });
  } finally {
    database.close();
  }
}
