import { sql } from "kysely";
import { z } from "zod";
import type { Guard } from "../../access/guard.ts";
import type { Condition } from "../../access/visibility.ts";
import { Id, Name } from "../../catalog/fields.ts";
import { type Db, inBatches } from "../../catalog/rows.ts";
import { nameKey } from "../names.ts";
import { type AccountRow, AccountStatus, accountListing } from "./account-rows.ts";

export const COLUMNS = {
  required: ["client", "name"],
  optional: ["status", "id"],
  synonyms: {
    client_name: "client",
    account_name: "name",
    account_status: "status",
    account_id: "id",
  },
};

export const AccountCells = z.strictObject({
  client: Name,
  name: Name,
  status: AccountStatus.optional(),
  id: Id.optional(),
});

export type AccountCells = z.output<typeof AccountCells>;

export interface KnownClient {
  readonly id: string;
  /** Whether the caller may add accounts to it and set their status. */
  readonly manageable: boolean;
}

/** What is already stored about the rows of a file, fetched in batches. */
export class StoredAccounts {
  /** Under both their name key and their id, since a `client` cell may hold either. */
  readonly #clients = new Map<string, KnownClient[]>();
  readonly #byId = new Map<string, AccountRow>();
  readonly #byName = new Map<string, AccountRow[]>();

  /** Finds only the accounts that meet `manageable`. */
  static async load(
    db: Db,
    guard: Guard,
    manageable: Condition,
    rows: readonly AccountCells[],
  ): Promise<StoredAccounts> {
    const stored = new StoredAccounts();
    const manageableClients = guard.visible("client", "account.manage");
    for await (const batch of inBatches(rows)) {
      await stored.#loadClients(db, manageableClients, batch);
      await stored.#loadById(db, manageable, batch);
      await stored.#loadByName(db, manageable, batch);
    }
    return stored;
  }

  clientsCalled(cell: string): readonly KnownClient[] {
    return this.#clients.get(nameKey(cell)) ?? [];
  }

  withId(id: string): AccountRow | undefined {
    return this.#byId.get(id);
  }

  withName({ client, name }: AccountCells): AccountRow[] {
    const key = nameKey(name);
    return this.clientsCalled(client).flatMap(({ id }) => this.#byName.get(id + key) ?? []);
  }

  async #loadClients(db: Db, manageable: Condition, rows: AccountCells[]): Promise<void> {
    const keys = [...new Set(rows.map((row) => nameKey(row.client)))];
    const wanted = keys.filter((key) => !this.#clients.has(key));
    if (wanted.length === 0) return;
    const clients = await db
      .selectFrom("clients")
      .select(["id", "name_key", sql<number>`case when ${manageable} then 1 else 0 end`.as("can")])
      .where((row) => row.or([row("name_key", "in", wanted), row("id", "in", wanted)]))
      .execute();
    for (const key of wanted) {
      const found = clients.filter(({ id, name_key }) => id === key || name_key === key);
      this.#clients.set(
        key,
        found.map(({ id, can }) => ({ id, manageable: can === 1 })),
      );
    }
  }

  async #loadById(db: Db, manageable: Condition, rows: AccountCells[]): Promise<void> {
    const ids = rows.flatMap(({ id }) => id ?? []);
    if (ids.length === 0) return;
    const { dense, select } = accountListing(db, manageable);
    for (const account of await select(dense.where("id", "in", ids)).execute()) {
      this.#byId.set(account.id, account);
    }
  }

  async #loadByName(db: Db, manageable: Condition, rows: AccountCells[]): Promise<void> {
    const pairs = [];
    for (const { id, client, name } of rows) {
      if (id && this.#byId.has(id)) continue;
      const key = nameKey(name);
      for (const known of this.clientsCalled(client)) {
        if (this.#byName.has(known.id + key)) continue;
        this.#byName.set(known.id + key, []);
        pairs.push(sql`(${key}, ${known.id})`);
      }
    }
    if (pairs.length === 0) return;
    const isWanted = sql<boolean>`(name_key, client_id) in (
      select column1, column2 from (values ${sql.join(pairs)}) as wanted)`;
    const { dense, select } = accountListing(db, manageable);
    for (const account of await select(dense.where(isWanted)).execute()) {
      this.#byName.get(account.client_id + nameKey(account.name))?.push(account);
    }
  }
}
