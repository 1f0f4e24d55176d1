import { CompiledQuery, type DatabaseConnection, type Driver, type QueryResult } from "kysely";
import pg from "pg";
import { brokenReference, databaseBusy, databaseDown, duplicateRow } from "../failures.ts";

/** Bounds what each server connection keeps prepared. Further statements are planned each time. */
const MOST_PREPARED = 500;
const LONGEST_PREPARED = 4000;

const statementNames = new Map<string, string>();

function statementName(text: string): string | undefined {
  const hasRoom = statementNames.size < MOST_PREPARED && text.length <= LONGEST_PREPARED;
  if (hasRoom && !statementNames.has(text)) statementNames.set(text, `s${statementNames.size}`);
  return statementNames.get(text);
}

class PostgresConnection implements DatabaseConnection {
  readonly client: pg.PoolClient;

  constructor(client: pg.PoolClient) {
    this.client = client;
  }

  async executeQuery<R>({ sql, parameters }: CompiledQuery): Promise<QueryResult<R>> {
    const name = parameters.length > 0 ? statementName(sql) : undefined;
    try {
      const result = await this.client.query({ name, text: sql, values: [...parameters] });
      return { rows: result.rows, numAffectedRows: BigInt(result.rowCount ?? 0) };
    } catch (error) {
      throw translate(error);
    }
  }

  streamQuery(): never {
    throw new Error("An open cursor would pin a pooled connection. Read in keyset batches.");
  }
}

/** Differs from Kysely's own driver in keeping statements prepared and translating failures. */
export class PostgresDriver implements Driver {
  readonly #pool: pg.Pool;

  constructor(pool: pg.Pool) {
    this.#pool = pool;
  }

  async init(): Promise<void> {}

  async acquireConnection(): Promise<DatabaseConnection> {
    try {
      return new PostgresConnection(await this.#pool.connect());
    } catch (error) {
      throw databaseDown(error);
    }
  }

  async releaseConnection(connection: PostgresConnection): Promise<void> {
    connection.client.release();
  }

  async beginTransaction(connection: PostgresConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw("begin"));
  }

  async commitTransaction(connection: PostgresConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw("commit"));
  }

  /** Fails only on a lost connection, whose transaction the server has already rolled back. */
  async rollbackTransaction(connection: PostgresConnection): Promise<void> {
    await connection.client.query("rollback").catch(() => {});
  }

  destroy(): Promise<void> {
    return this.#pool.end();
  }
}

/** The codes are PostgreSQL's SQLSTATEs. An error without one comes from the connection. */
function translate(error: unknown): unknown {
  if (!(error instanceof pg.DatabaseError)) return databaseDown(error);
  const code = error.code ?? "";
  if (code === "23505") return duplicateRow(error);
  if (code === "23503") return brokenReference(error);
  if (code.startsWith("40") || code === "55P03") return databaseBusy(error);
  if (/^(08|53|57|58)/.test(code)) return databaseDown(error);
  return error;
}
