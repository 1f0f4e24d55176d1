import { Kysely, PostgresAdapter, PostgresIntrospector, PostgresQueryCompiler } from "kysely";
import pg from "pg";
import { SetupError } from "../../errors/setup-error.ts";
import type { Db } from "../schema.ts";
import { Store, WRITE_WAIT_MS } from "../store.ts";
import { PostgresDriver } from "./driver.ts";

const CONNECTIONS_IN_EACH_POOL = 10;

export async function connectPostgres(url: string): Promise<Store> {
  const readers = poolOf(url, "-c default_transaction_read_only=on");
  try {
    await readers.query("select 1");
  } catch (cause) {
    await readers.end();
    const { message, code } = cause as NodeJS.ErrnoException;
    throw new SetupError(`Cannot connect to PostgreSQL: ${message || code}`, { cause });
  }
  const writers = poolOf(url, `-c lock_timeout=${WRITE_WAIT_MS}`);
  return new Store(kyselyOn(readers), kyselyOn(writers));
}

function poolOf(connectionString: string, options: string): pg.Pool {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({
    connectionString,
    // Compiling a query costs more than any of ours takes to run.
    options: `${options} -c jit=off`,
    types,
    max: CONNECTIONS_IN_EACH_POOL,
    connectionTimeoutMillis: WRITE_WAIT_MS,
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
