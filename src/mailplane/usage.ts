import type { Store } from "../store/store.ts";
import { mailboxIdIn } from "./answers/internal-addresses.ts";

const WRITE_EVERY_MS = 500;

/** Gathers what Dovecot reports, so that a delivery never waits for a database write. */
export class UsageRecorder {
  readonly #store: Store;
  readonly #onFailure: (error: unknown) => void;
  readonly #unwritten = new Map<string, number>();
  readonly #timer = setInterval(() => this.#flush(), WRITE_EVERY_MS);
  #writing: Promise<void> | undefined;

  constructor(store: Store, onFailure: (error: unknown) => void) {
    this.#store = store;
    this.#onFailure = onFailure;
  }

  report(user: string, bytes: number): void {
    const mailboxId = mailboxIdIn(user);
    if (mailboxId) this.#unwritten.set(mailboxId, bytes);
  }

  async stop(): Promise<void> {
    clearInterval(this.#timer);
    await this.#writing;
    await this.#flush();
  }

  #flush(): Promise<void> {
    this.#writing ??= this.#write()
      .catch(this.#onFailure)
      .finally(() => {
        this.#writing = undefined;
      });
    return this.#writing;
  }

  /** A figure stays until it is committed, so an outage only delays it. */
  async #write(): Promise<void> {
    if (this.#unwritten.size === 0) return;
    // In one order, so that two instances cannot deadlock.
    const figures = [...this.#unwritten].sort(([a], [b]) => a.localeCompare(b));
    await this.#store.write(async (db) => {
      for (const [id, used_bytes] of figures) {
        await db.updateTable("mailboxes").set({ used_bytes }).where("id", "=", id).execute();
      }
    });
    for (const [id, bytes] of figures) {
      if (this.#unwritten.get(id) === bytes) this.#unwritten.delete(id);
    }
  }
}
