import { LRUCache } from "lru-cache";
import { now } from "../store/stamps.ts";
import type { Store } from "../store/store.ts";
import { type Caller, findCaller } from "./caller.ts";
import { hashSecret } from "./tokens.ts";

const LAST_USE_PRECISION_MS = 60_000;

/** Turns bearer tokens into callers. Nothing is cached, so a revocation bites on the next call. */
export class Authenticator {
  readonly #store: Store;
  readonly #noted = new LRUCache<string, true>({ max: 10_000, ttl: LAST_USE_PRECISION_MS });

  constructor(store: Store) {
    this.#store = store;
  }

  async authenticate(token: string): Promise<Caller> {
    const caller = await findCaller(this.#store.reader, hashSecret(token));
    if (caller.subjectType === "service_account") this.#noteUse(caller.subjectId);
    return caller;
  }

  /** Not awaited: a read never waits for a write. A note that fails is made on a later use. */
  #noteUse(id: string): void {
    if (this.#noted.has(id)) return;
    this.#noted.set(id, true);
    const use = { last_used_at: now() };
    this.#store
      .write((db) => db.updateTable("service_accounts").set(use).where("id", "=", id).execute())
      .catch(() => this.#noted.delete(id));
  }
}
