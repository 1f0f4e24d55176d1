import type { DatabaseSync } from "@photostructure/sqlite";

type Database = InstanceType<typeof DatabaseSync>;
type Native = ReturnType<Database["prepare"]>;
type Row = Record<string, unknown>;

const MANY_ROWS = 20;

/** A prepared statement that reads rows in the way that the driver does fastest. */
export class Statement {
  readonly #database: Database;
  readonly #text: string;
  readonly #native: Native;
  readonly #columns: readonly string[];
  #asJson: Native | undefined;
  #gaveMany = false;

  constructor(database: Database, text: string) {
    this.#database = database;
    this.#text = text;
    this.#native = database.prepare(text);
    // The driver builds arrays twice as fast as objects.
    this.#native.setReturnArrays(true);
    this.#columns = this.#native.columns().map((column) => column.name);
  }

  get returnsRows(): boolean {
    return this.#columns.length > 0;
  }

  /** Gives the number of rows written. */
  run(parameters: readonly unknown[]): number {
    return this.#native.run(...parameters).changes;
  }

  all(parameters: readonly unknown[]): Row[] {
    const rows = this.#gaveMany ? this.#allAsJson(parameters) : this.#native.all(...parameters);
    this.#gaveMany = rows.length >= MANY_ROWS && this.#text.startsWith("select");
    return rows.map((values) => this.#toRow(values));
  }

  /**
   * One string crosses from the driver faster than many values. SQLite drops a subquery's order
   * only under `count`, `min` and `max`, so the rows come as they would have.
   */
  #allAsJson(parameters: readonly unknown[]): unknown[][] {
    if (!this.#asJson) {
      const columns = this.#columns.map((_, index) => `c${index}`).join();
      this.#asJson = this.#database.prepare(`with found (${columns}) as (${this.#text})
        select json_group_array(json_array(${columns})) as json from found`);
    }
    return JSON.parse(this.#asJson.get(...parameters).json);
  }

  #toRow(values: readonly unknown[]): Row {
    const row: Row = {};
    let index = 0;
    for (const column of this.#columns) row[column] = values[index++];
    return row;
  }
}
