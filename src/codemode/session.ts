import { sql } from "kysely";
import type { Db, Store } from "../catalog/rows.ts";
import { compileOnce, now, secondsFromNow } from "../catalog/rows.ts";

const KEPT_SECONDS = 24 * 60 * 60;
const LAST_USE_PRECISION_SECONDS = 60;

// What one caller may keep in all. Past either, the sessions that were used longest ago go.
const MOST_SESSIONS = 1000;
const MOST_CHARACTERS = 256 * 1024 * 1024;

const NEWEST_FIRST = sql`(order by expires_at desc, name)`;

type Key = { readonly credential_id: string; readonly name: string };

const findSession = compileOnce((db, key: Key) =>
  db
    .selectFrom("program_sessions")
    .select(["variables", "expires_at"])
    .where((eb) => eb.and(key)),
);

/** The variables that one caller keeps under one `session_id`, encoded as the language gave them. */
export class Session {
  readonly #store: Store;
  readonly #key: Key;
  #loaded = "";

  constructor(store: Store, credentialId: string, name: string) {
    this.#store = store;
    this.#key = { credential_id: credentialId, name };
  }

  async load(): Promise<string> {
    const [row] = await findSession(this.#store.reader, this.#key);
    if (!row || row.expires_at <= now()) return "";
    if (row.expires_at < secondsFromNow(KEPT_SECONDS - LAST_USE_PRECISION_SECONDS)) this.#noteUse();
    this.#loaded = row.variables;
    return row.variables;
  }

  /** Writes nothing when nothing changed. */
  async save(variables: string): Promise<void> {
    if (variables === this.#loaded) return;
    const values = { variables, size: variables.length, expires_at: secondsFromNow(KEPT_SECONDS) };
    await this.#store.write(async (db) => {
      await db
        .insertInto("program_sessions")
        .values({ ...this.#key, ...values })
        .onConflict((conflict) => conflict.columns(["credential_id", "name"]).doUpdateSet(values))
        .execute();
      await this.#dropOldest(db);
    }, this.#key.credential_id);
  }

  /** Not awaited: a read never waits for a write. A note that fails is made on a later use. */
  #noteUse(): void {
    const note = (db: Db) =>
      db
        .updateTable("program_sessions")
        .set({ expires_at: secondsFromNow(KEPT_SECONDS) })
        .where((eb) => eb.and(this.#key))
        .execute();
    this.#store.write(note).catch(() => {});
  }

  async #dropOldest(db: Db): Promise<void> {
    const { credential_id } = this.#key;
    const overflow = db
      .selectFrom((eb) =>
        eb
          .selectFrom("program_sessions")
          .where("credential_id", "=", credential_id)
          .select([
            "name",
            sql<number>`count(*) over ${NEWEST_FIRST}`.as("sessions"),
            sql<number>`sum(size) over ${NEWEST_FIRST}`.as("characters"),
          ])
          .as("ranked"),
      )
      .select("name")
      .where((eb) => eb("sessions", ">", MOST_SESSIONS).or("characters", ">", MOST_CHARACTERS));
    await db
      .deleteFrom("program_sessions")
      .where("credential_id", "=", credential_id)
      .where("name", "in", overflow)
      .execute();
  }
}
