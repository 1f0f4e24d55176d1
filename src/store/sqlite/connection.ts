import { DatabaseSync } from "@photostructure/sqlite";
import type { CompiledQuery, DatabaseConnection, QueryResult } from "kysely";
import { LRUCache } from "lru-cache";
import {
  brokenReference,
  DatabaseDown,
  databaseBusy,
  duplicateRow,
  transactionLost,
} from "../failures.ts";
import { Statement } from "./statement.ts";

/** One SQLite handle, with its statements kept prepared. */
export class SqliteConnection implements DatabaseConnection {
  readonly path: string;
  /** Counts up from wherever its user last set it. */
  rowsWritten = 0;
  readonly #database: InstanceType<typeof DatabaseSync>;
  readonly #statements = new LRUCache<string, Statement>({
    max: 500,
    maxSize: 1_000_000,
    sizeCalculation: (_, text) => text.length,
  });

  constructor(path: string) {
    this.path = path;
    this.#database = new DatabaseSync(path);
  }

  get inTransaction(): boolean {
    return this.#database.isTransaction;
  }

  exec(text: string): void {
    try {
      this.#database.exec(text);
    } catch (error) {
      throw translate(error);
    }
  }

  async executeQuery<R>({ sql, parameters }: CompiledQuery): Promise<QueryResult<R>> {
    parameters.forEach(assertBindable);
    try {
      const statement = this.#prepare(sql);
      if (statement.returnsRows) return { rows: statement.all(parameters) as R[] };
      const changes = statement.run(parameters);
      this.rowsWritten += changes;
      return { rows: [], numAffectedRows: BigInt(changes) };
    } catch (error) {
      throw translate(error);
    }
  }

  streamQuery(): never {
    throw new Error("An open cursor would pin the shared connection. Read in keyset batches.");
  }

  close(): void {
    this.#database.close();
  }

  #prepare(text: string): Statement {
    let prepared = this.#statements.get(text);
    if (!prepared) {
      prepared = new Statement(this.#database, text);
      this.#statements.set(text, prepared);
    }
    return prepared;
  }
}

/**
 * Reads that run back to back share a snapshot, since locking one costs as much as a lookup. It ends
 * before any more input is read and before this process commits, so no caller sees a stale row.
 */
export class ReadingConnection extends SqliteConnection {
  #hasSnapshot = false;

  override executeQuery<R>(query: CompiledQuery): Promise<QueryResult<R>> {
    if (!this.#hasSnapshot) {
      this.exec("begin");
      this.#hasSnapshot = true;
      process.nextTick(() => this.endSnapshot());
    }
    return super.executeQuery(query);
  }

  endSnapshot(): void {
    if (!this.#hasSnapshot) return;
    this.#hasSnapshot = false;
    if (this.inTransaction) this.exec("rollback");
  }

  override close(): void {
    this.endSnapshot();
    super.close();
  }
}

/**
 * SQLite rolls back by itself on some failures, such as a full disk. A statement sent after that
 * would commit on its own, so it is refused.
 */
export class WritingConnection extends SqliteConnection {
  readonly #reader: ReadingConnection;

  constructor(reader: ReadingConnection) {
    super(reader.path);
    this.#reader = reader;
  }

  commit(): void {
    this.#reader.endSnapshot();
    this.exec("commit");
  }

  override async executeQuery<R>(query: CompiledQuery): Promise<QueryResult<R>> {
    this.requireTransaction();
    return super.executeQuery(query);
  }

  requireTransaction(): void {
    if (!this.inTransaction) throw transactionLost(undefined);
  }
}

/** The driver cuts a string at NUL, and an object such as a Date shifts the other parameters. */
function assertBindable(value: unknown): void {
  const bindable =
    typeof value === "string" ? !value.includes("\0") : value === null || typeof value === "number";
  if (!bindable) throw new TypeError("Only numbers, null and text without NUL can be bound.");
}

/** Goes by the message, since errors from statements that return rows carry no code. */
function translate(error: unknown): unknown {
  const message = error instanceof Error ? error.message : "";
  if (message.includes("UNIQUE constraint failed")) return duplicateRow(error);
  if (message.includes("FOREIGN KEY constraint failed")) return brokenReference(error);
  if (isLocked(error)) return databaseBusy(error);
  if (/disk is full|disk I\/O error|unable to open|out of memory/.test(message))
    return new DatabaseDown(error);
  return error;
}

export function isLocked(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  return error.message.includes("database is locked") || isLocked(error.cause);
}
