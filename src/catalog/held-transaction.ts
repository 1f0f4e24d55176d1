import { sql } from "kysely";
import { transactionLost } from "../store/failures.ts";
import type { Db } from "../store/schema.ts";
import type { OpenTransaction, Store } from "../store/store.ts";

type Work<T> = (db: Db) => Promise<T>;

/**
 * One transaction across the calls of an `atomic` or `dry_run` program. It opens at the first write,
 * and each write has a savepoint, so a failed call that the program catches leaves no trace.
 * Calls must not overlap, and the owner must `finish` it.
 */
export class HeldTransaction {
  readonly #store: Store;
  readonly #caller: string | undefined;
  readonly #dryRun: boolean;
  readonly #onOpen: (() => void) | undefined;
  readonly #afterwards: Work<void>[] = [];
  #transaction: OpenTransaction | undefined;
  #lost = false;

  constructor(store: Store, options: { caller?: string; dryRun: boolean; onOpen?: () => void }) {
    this.#store = store;
    this.#caller = options.caller;
    this.#dryRun = options.dryRun;
    this.#onOpen = options.onOpen;
  }

  get isOpen(): boolean {
    return this.#transaction !== undefined;
  }

  /** Sees this transaction's own writes. */
  get reader(): Db {
    return this.#transaction?.db ?? this.#store.reader;
  }

  async write<T>(work: Work<T>): Promise<T> {
    const db = await this.#open();
    await sql`savepoint call`.execute(db).catch((error) => {
      this.#lost = true;
      throw error;
    });
    try {
      const result = await work(db);
      await sql`release savepoint call`.execute(db);
      return result;
    } catch (error) {
      await this.#undoCall(db);
      throw error;
    }
  }

  /** Work that stands even if this transaction is rolled back. A dry run does none. */
  afterwards(work: Work<void>): void {
    if (!this.#dryRun) this.#afterwards.push(work);
  }

  /** Commits if `keep` is set and this is no dry run, else rolls back. Throws if nothing committed. */
  async finish(keep: boolean): Promise<void> {
    const transaction = this.#transaction;
    this.#transaction = undefined;
    const isWanted = keep && !this.#dryRun;
    try {
      await transaction?.end(isWanted && !this.#lost ? "commit" : "rollback");
      if (isWanted) this.#requireIntact();
    } finally {
      await this.#runAfterwards();
    }
  }

  async #open(): Promise<Db> {
    this.#requireIntact();
    if (!this.#transaction) {
      this.#transaction = await this.#store.begin(this.#caller);
      this.#onOpen?.();
    }
    return this.#transaction.db;
  }

  async #undoCall(db: Db): Promise<void> {
    try {
      await sql`rollback to savepoint call`.execute(db);
      await sql`release savepoint call`.execute(db);
    } catch {
      // The database dropped the whole transaction.
      this.#lost = true;
    }
  }

  #requireIntact(): void {
    if (this.#lost) throw transactionLost(undefined);
  }

  /** Its failure must not be mistaken for the transaction's. */
  async #runAfterwards(): Promise<void> {
    const works = this.#afterwards.splice(0);
    if (works.length === 0) return;
    const all: Work<void> = async (db) => {
      for (const work of works) await work(db);
    };
    await this.#store.write(all, this.#caller).catch(() => {});
  }
}
