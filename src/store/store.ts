import { FairQueue } from "../overload/fair-queue.ts";
import { DatabaseDown, databaseBusy } from "./failures.ts";
import type { Db } from "./schema.ts";
import { now } from "./stamps.ts";

/** How long a write waits for its turn before it is `unavailable`. */
export const WRITE_WAIT_MS = 15_000;

const WAITING_WRITES_EACH = 1000;

/** Stands for the caller in writes that are nobody's in particular, such as jobs and logins. */
const THE_SERVER = "";

/** A transaction left open for longer than this is followed by a rest. */
const BRIEF_MS = 100;
const REST_SHARE = 1 / 3;

export interface OpenTransaction {
  readonly db: Db;
  /** Must be called once. It throws if asked to commit and that did not succeed. */
  end(outcome: "commit" | "rollback"): Promise<void>;
}

/** Reads and writes use separate connections, so a read never waits behind a write. */
export class Store {
  /** Sees committed rows only, and refuses to write. */
  readonly reader: Db;
  readonly #writer: Db;
  readonly #writes: FairQueue;
  readonly #openTransactions: FairQueue;
  #lastWriteFailed = false;

  constructor(reader: Db, writer: Db, writersAtOnce: number) {
    this.reader = reader;
    this.#writer = writer;
    this.#writes = queueFor(writersAtOnce);
    this.#openTransactions = queueFor(Math.ceil(writersAtOnce / 2));
  }

  get waitingWrites(): number {
    return this.#writes.waiting + this.#openTransactions.waiting;
  }

  /**
   * Commits what `work` wrote, or rolls it back if it throws. Callers take turns. Never nest two:
   * SQLite has one writer.
   */
  async write<T>(work: (db: Db) => Promise<T>, caller = THE_SERVER): Promise<T> {
    await this.#writes.enter(caller);
    try {
      const result = await this.#writer.transaction().execute(work);
      this.#lastWriteFailed = false;
      return result;
    } catch (error) {
      this.#lastWriteFailed ||= error instanceof DatabaseDown;
      throw error;
    } finally {
      // SQLite answers without yielding, so a queue of writes would shut reads out until it ended.
      if (this.#writes.waiting > 0) setImmediate(() => this.#writes.leave(caller));
      else this.#writes.leave(caller);
    }
  }

  /**
   * A transaction that stays open for as long as its caller likes. These have a queue of their own,
   * and a rest after each long one, so that however many are asked for, other writes get through.
   */
  async begin(caller = THE_SERVER): Promise<OpenTransaction> {
    await this.#openTransactions.enter(caller);
    return new Promise((resolve, reject) => {
      let openedAt: number | undefined;
      const hold = (db: Db) =>
        new Promise<void>((commit, rollBack) => {
          openedAt = performance.now();
          resolve({
            db,
            end(outcome) {
              if (outcome === "commit") commit();
              else rollBack();
              return outcome === "commit" ? written : written.catch(() => {});
            },
          });
        });
      const written = this.write(hold, caller).finally(() => this.#restAfter(openedAt, caller));
      written.catch(reject);
    });
  }

  /** Throws `unavailable` unless reads work, and writes too if the last one did not. */
  async check(): Promise<void> {
    await this.reader.selectFrom("settings").select("name").limit(1).execute();
    if (!this.#lastWriteFailed) return;
    const value = now();
    await this.write((db) =>
      db
        .insertInto("settings")
        .values({ name: "last_write_check", value })
        .onConflict((conflict) => conflict.column("name").doUpdateSet({ value }))
        .execute(),
    );
  }

  /** Lets a running write finish. */
  async close(): Promise<void> {
    await this.reader.destroy();
    await this.#writes.enter(THE_SERVER);
    await this.#writer.destroy().finally(() => this.#writes.leave(THE_SERVER));
  }

  #restAfter(openedAt: number | undefined, caller: string): void {
    const heldMs = openedAt === undefined ? 0 : performance.now() - openedAt;
    const leave = () => this.#openTransactions.leave(caller);
    if (heldMs > BRIEF_MS) setTimeout(leave, heldMs * REST_SHARE).unref();
    else leave();
  }
}

/** A caller whose writes are stuck behind a lock cannot take every connection. */
function queueFor(places: number): FairQueue {
  return new FairQueue({
    noun: "writes",
    places,
    placesOpenToAll: places * 0.8,
    waitingEach: WAITING_WRITES_EACH,
    waitMs: WRITE_WAIT_MS,
    tooBusy: () => databaseBusy(undefined),
  });
}
