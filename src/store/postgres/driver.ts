import type { CompiledQuery, DatabaseConnection, Driver, QueryResult } from "kysely";
import pg from "pg";
import { unavailable } from "../../errors/api-error.ts";
import {
  brokenReference,
  CommitInDoubt,
  DatabaseDown,
  databaseBusy,
  duplicateRow,
  transactionLost,
} from "../failures.ts";

/** Bounds what each server connection keeps prepared. Further statements are planned each time. */
const MOST_PREPARED = 500;
const LONGEST_PREPARED = 4000;

const MOST_WAITING = 4000;

const statementNames = new Map<string, string>();

function statementName(text: string): string | undefined {
  const hasRoom = statementNames.size < MOST_PREPARED && text.length <= LONGEST_PREPARED;
  if (hasRoom && !statementNames.has(text)) statementNames.set(text, `s${statementNames.size}`);
  return statementNames.get(text);
}

class PostgresConnection implements DatabaseConnection {
  isForWriting = false;
  readonly #client: pg.PoolClient;
  #loss: DatabaseDown | undefined;

  constructor(client: pg.PoolClient) {
    this.#client = client;
  }

  async executeQuery<R>({ sql, parameters }: CompiledQuery): Promise<QueryResult<R>> {
    const name = parameters.length > 0 ? statementName(sql) : undefined;
    const result = await this.send({ name, text: sql, values: [...parameters] });
    return { rows: result.rows, numAffectedRows: BigInt(result.rowCount ?? 0) };
  }

  /** After a failure of the connection itself, nothing more is sent: it may only hang again. */
  async send(query: pg.QueryConfig): Promise<pg.QueryResult> {
    if (this.#loss) throw this.#loss;
    try {
      return await this.#client.query(query);
    } catch (error) {
      if (!this.#isLostBy(error)) throw translate(error as pg.DatabaseError);
      this.#loss = new DatabaseDown(error);
      throw this.#loss;
    }
  }

  async commit(): Promise<void> {
    if (this.#loss) throw this.#loss;
    const { command } = await this.send({ text: "commit" }).catch((error) => {
      throw this.#loss ? new CommitInDoubt(this.#loss.cause) : error;
    });
    // PostgreSQL answers `commit` in a failed transaction with a rollback, and no error.
    if (command !== "COMMIT") throw transactionLost(undefined);
  }

  release(): void {
    this.#client.release(this.#loss);
  }

  /** A server that refuses all writes has become a standby, and a new connection may find another. */
  #isLostBy(error: unknown): boolean {
    if (!(error instanceof pg.DatabaseError)) return true;
    return (
      /^(08|57P|25P03)/.test(error.code ?? "") || (this.isForWriting && error.code === "25006")
    );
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
    if (this.#pool.waitingCount >= MOST_WAITING)
      throw unavailable("Too many reads are waiting. Try again shortly.");
    try {
      return new PostgresConnection(await this.#pool.connect());
    } catch (error) {
      throw new DatabaseDown(error);
    }
  }

  async releaseConnection(connection: PostgresConnection): Promise<void> {
    connection.release();
  }

  async beginTransaction(connection: PostgresConnection): Promise<void> {
    connection.isForWriting = true;
    await connection.send({ text: "begin" });
  }

  async commitTransaction(connection: PostgresConnection): Promise<void> {
    await connection.commit();
  }

  /** Fails only on a lost connection, whose transaction the server rolls back itself. */
  async rollbackTransaction(connection: PostgresConnection): Promise<void> {
    await connection.send({ text: "rollback" }).catch(() => {});
  }

  destroy(): Promise<void> {
    return this.#pool.end();
  }
}

/** The codes are PostgreSQL's SQLSTATEs. */
function translate(error: pg.DatabaseError): Error {
  const code = error.code ?? "";
  if (code === "23505") return duplicateRow(error);
  if (code === "23503") return brokenReference(error);
  if (code.startsWith("40") || code === "55P03") return databaseBusy(error);
  if (code === "25P02") return transactionLost(error);
  if (/^(53|57|58)/.test(code)) return new DatabaseDown(error);
  return error;
}
