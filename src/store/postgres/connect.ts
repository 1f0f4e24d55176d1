import { Kysely, PostgresAdapter, PostgresIntrospector, PostgresQueryCompiler } from "kysely";
import pg from "pg";
import { SetupError } from "../../errors/setup-error.ts";
import type { Db } from "../schema.ts";
import { Store, WRITE_WAIT_MS } from "../store.ts";
import { PostgresDriver } from "./driver.ts";

const CONNECTIONS_IN_EACH_POOL = 10;

// A server that says nothing for this long is taken to hang.
const CONNECT_MS = 10_000;
const READ_MS = 10_000;
const WRITE_MS = WRITE_WAIT_MS + 5000;

const SESSION = {
  // Compiling a query costs more than any of ours takes to run.
  jit: "off",
  // The locks of an instance whose machine vanished are freed in half a minute, not two hours.
  tcp_keepalives_idle: 15,
  tcp_keepalives_interval: 5,
  tcp_keepalives_count: 3,
};

/** A `patient` store puts no limit on how long a write takes, as a migration needs. */
export async function connectPostgres(url: string, { patient = false } = {}): Promise<Store> {
  const readOnly = { default_transaction_read_only: "on", statement_timeout: READ_MS };
  const readers = poolOf(url, READ_MS, readOnly);
  try {
    await readers.query("select 1");
  } catch (cause) {
    await readers.end();
    const { message, code } = cause as NodeJS.ErrnoException;
    throw new SetupError(`Cannot connect to PostgreSQL: ${message || code}`, { cause });
  }
  const writers = patient
    ? poolOf(url, undefined, {})
    : poolOf(url, WRITE_MS, { lock_timeout: WRITE_WAIT_MS });
  return new Store(kyselyOn(readers), kyselyOn(writers), CONNECTIONS_IN_EACH_POOL);
}

function poolOf(connectionString: string, answerMs: number | undefined, session: object): pg.Pool {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const settings = Object.entries({ ...SESSION, ...session });
  const pool = new pg.Pool({
    connectionString,
    options: settings.map(([name, value]) => `-c ${name}=${value}`).join(" "),
    types,
    max: CONNECTIONS_IN_EACH_POOL,
    connectionTimeoutMillis: CONNECT_MS,
    query_timeout: answerMs,
    keepAlive: true,
  });
  // A broken connection fails its next query and leaves the pool; unheard, it would end the process.
  pool.on("error", () => {});
  pool.on("connect", (client) => client.on("error", () => {}));
  return pool;
}

function kyselyOn(pool: pg.Pool): Db {
  return new Kysely({
    dialect: {
      createDriver: () => new PostgresDriver(pool),
      createAdapter: () => new PostgresAdapter(),
      createQueryCompiler: () => new PostgresQueryCompiler(),
      createIntrospector: (db) => new PostgresIntrospector(db),
    },
  });
}
