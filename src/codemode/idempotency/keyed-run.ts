import type { CatalogFunction } from "../../catalog/declare.ts";
import { type Claim, storeReply } from "../../catalog/idempotency.ts";
import type { Db, Store } from "../../catalog/rows.ts";
import { newId, secondsFromNow } from "../../catalog/rows.ts";
import { writeRecord } from "../call-log.ts";
import type { Report } from "../reply/report.ts";
import { interrupted } from "../stops.ts";
import { withholdSecrets } from "./withhold-secrets.ts";

/** A run that has not renewed its lease for this long counts as crashed. */
const LEASE_SECONDS = 5;
const RENEWAL_MS = 1000;

/**
 * The run that holds an idempotency key. Each write is journalled in its own transaction, so the
 * journal is true after a crash. That also renews the lease, so a run that was wrongly given up for
 * dead can write no more.
 */
export class KeyedRun {
  readonly #id = newId();
  readonly #store: Store;
  readonly #claim: Claim;
  #renewal: NodeJS.Timeout | undefined;
  #isOver = false;

  constructor(store: Store, claim: Claim) {
    this.#store = store;
    this.#claim = claim;
  }

  /** Must be in the transaction that claimed the key. */
  async register(db: Db): Promise<void> {
    const { credential_id, key } = this.#claim;
    const run = { id: this.#id, credential_id, key, alive_until: secondsFromNow(LEASE_SECONDS) };
    await db.insertInto("program_runs").values(run).execute();
  }

  /** Lasts until `finish`, `release` or `letLapse`. */
  keepAlive(): void {
    if (this.#isOver) return;
    const again = () => this.keepAlive();
    this.#renewal = setTimeout(
      () => this.#store.write((db) => this.renew(db)).then(again, again),
      RENEWAL_MS,
    );
  }

  async renew(db: Db): Promise<void> {
    const { numUpdatedRows } = await db
      .updateTable("program_runs")
      .set({ alive_until: secondsFromNow(LEASE_SECONDS) })
      .where("id", "=", this.#id)
      .executeTakeFirstOrThrow();
    if (!numUpdatedRows)
      throw interrupted("A repeat of this request found it stalled, and ended it.");
  }

  async journal(db: Db, index: number, fn: CatalogFunction, result: unknown): Promise<void> {
    await this.renew(db);
    const record = JSON.stringify(withholdSecrets(writeRecord(index, fn, result), fn));
    await db
      .insertInto("program_writes")
      .values({ run_id: this.#id, call_index: index, record })
      .execute();
  }

  /** Stores what repeats will get, which must hold no secret. */
  finish(report: Report): Promise<void> {
    return this.#end(async (db) => {
      await storeReply(db, this.#claim, JSON.stringify(report));
      await db.deleteFrom("program_runs").where("id", "=", this.#id).execute();
    });
  }

  /** Frees the key of a program that never started. */
  release(): Promise<void> {
    return this.#end(async (db) => {
      await db
        .deleteFrom("idempotency_keys")
        .where("credential_id", "=", this.#claim.credential_id)
        .where("key", "=", this.#claim.key)
        .execute();
    });
  }

  /** Leaves repeats to be answered from the journal, as after a crash. */
  letLapse(): void {
    this.#isOver = true;
    clearTimeout(this.#renewal);
  }

  #end(work: (db: Db) => Promise<void>): Promise<void> {
    this.letLapse();
    return this.#store.write(async (db) => {
      await this.renew(db);
      await work(db);
    });
  }
}
