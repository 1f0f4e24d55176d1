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

type Database = InstanceType<typeof DatabaseSync>;

interface Prepared {
  readonly statement: ReturnType<Database["prepare"]>;
  readonly columns: readonly string[];
}

/** One SQLite handle, with its statements kept prepared. */
export class SqliteConnection implements DatabaseConnection {
  readonly path: string;
  /** Counts up from wherever its user last set it. */
  rowsWritten = 0;
  readonly #database: Database;
  readonly #statements = new LRUCache<string, Prepared>({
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
      const { statement, columns } = this.#prepare(sql);
      if (columns.length === 0) {
        const { changes } = statement.run(...parameters);
        this.rowsWritten += changes;
        return { rows: [], numAffectedRows: BigInt(changes) };
      }
      const rows: unknown[][] = statement.all(...parameters);
      return { rows: rows.map((values) => toRow(columns, values) as R) };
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

  #prepare(text: string): Prepared {
    let prepared = this.#statements.get(text);
    if (!prepared) {
      const statement = this.#database.prepare(text);
      // The driver builds arrays twice as fast as objects.
      statement.setReturnArrays(true);
      prepared = { statement, columns: statement.columns().map((column) => column.name) };
      this.#statements.set(text, prepared);
    }
    return prepared;
  }
}

/**
 * SQLite rolls back by itself on some failures, such as a full disk. A statement sent after that
 * would commit on its own, so it is refused.
 */
export class WritingConnection extends SqliteConnection {
  override async executeQuery<R>(query: CompiledQuery): Promise<QueryResult<R>> {
    this.requireTransaction();
    return super.executeQuery(query);
  }

  requireTransaction(): void {
    if (!this.inTransaction) throw transactionLost(undefined);
  }
}

function toRow(columns: readonly string[], values: unknown[]): Record<string, unknown> {
  const row: Record<string, unknown> = {};
  let index = 0;
  for (const column of columns) row[column] = values[index++];
  return row;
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
