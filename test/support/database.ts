import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";

/** Set it to a PostgreSQL server on loopback to run the suite there instead of on SQLite. */
export const POSTGRES_URL = process.env.TEST_DATABASE_URL;

/** An empty data folder and, on PostgreSQL, an empty database. */
export async function freshLocation() {
  const dataDir = mkdtempSync(join(tmpdir(), "boxwright-test-"));
  const name = `test_${randomUUID().replaceAll("-", "")}`;
  let databaseUrl: string | undefined;
  if (POSTGRES_URL) {
    await administer(`create database ${name}`);
    databaseUrl = Object.assign(new URL(POSTGRES_URL), { pathname: name }).href;
  }
  async function remove() {
    if (POSTGRES_URL) await administer(`drop database ${name} with (force)`);
    rmSync(dataDir, { recursive: true, force: true });
  }
  return { dataDir, databaseUrl, remove };
}

export async function administer(statement) {
  const client = new pg.Client(POSTGRES_URL);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

/** Every row of every table, by table. */
export async function dump(server) {
  const db = server.runtime.store.reader;
  const tables = {};
  for (const { name } of await db.introspection.getTables()) {
    tables[name] = await db.selectFrom(name).selectAll().execute();
  }
  return tables;
}
