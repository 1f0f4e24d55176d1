import ipaddr from "ipaddr.js";
import { ApiError } from "../errors/api-error.ts";
import type { Db } from "../store/schema.ts";
import { now, secondsFromNow } from "../store/stamps.ts";
import { hashSecret } from "./tokens.ts";

const WINDOW_SECONDS = 15 * 60;
const FAMILIAR_SECONDS = 90 * 24 * 3600;

/** Failures allowed in a window. One network alone cannot use up a user's allowance. */
const MOST_FAILURES = { pair: 10, network: 100, user: 100 } as const;

type Counter = keyof typeof MOST_FAILURES;

const COUNTERS = Object.keys(MOST_FAILURES) as Counter[];

/** Counts one attempt's failures in the database, so that every instance sees them. */
export class LoginThrottle {
  readonly #keys: Readonly<Record<Counter | "familiar", string>>;

  constructor(email: string, address: string) {
    const network = hashSecret(networkOf(address));
    const user = hashSecret(email);
    this.#keys = {
      pair: `user ${user} ${network}`,
      network: `network ${network}`,
      user: `user ${user}`,
      familiar: `familiar ${user} ${network}`,
    };
  }

  /** Where the user has logged in before, failures elsewhere or under other names do not count. */
  async requireAllowance(db: Db): Promise<void> {
    const rows = await db
      .selectFrom("login_counters")
      .selectAll()
      .where("key", "in", Object.values(this.#keys))
      .where("expires_at", ">", now())
      .execute();
    const byKey = new Map(rows.map((row) => [row.key, row]));

    for (const counter of byKey.has(this.#keys.familiar) ? (["pair"] as const) : COUNTERS) {
      const row = byKey.get(this.#keys[counter]);
      if (!row || row.failures < MOST_FAILURES[counter]) continue;
      throw new ApiError("rate_limited", "There were too many failed logins. Try again later.", {
        retryAfterSeconds: Math.ceil((Date.parse(row.expires_at) - Date.now()) / 1000),
      });
    }
  }

  async noteFailure(db: Db): Promise<void> {
    await db.deleteFrom("login_counters").where("expires_at", "<=", now()).execute();
    const expires_at = secondsFromNow(WINDOW_SECONDS);
    await db
      .insertInto("login_counters")
      .values(COUNTERS.map((counter) => ({ key: this.#keys[counter], failures: 1, expires_at })))
      .onConflict((conflict) =>
        conflict
          .column("key")
          .doUpdateSet((row) => ({ failures: row("login_counters.failures", "+", 1) })),
      )
      .execute();
  }

  async noteSuccess(db: Db): Promise<void> {
    await db.deleteFrom("login_counters").where("key", "=", this.#keys.pair).execute();
    const expires_at = secondsFromNow(FAMILIAR_SECONDS);
    await db
      .insertInto("login_counters")
      .values({ key: this.#keys.familiar, failures: 0, expires_at })
      .onConflict((conflict) => conflict.column("key").doUpdateSet({ expires_at }))
      .execute();
  }
}

/** Guesses at an old password say nothing about a new one. */
export async function forgetFailures(db: Db, email: string): Promise<void> {
  await db
    .deleteFrom("login_counters")
    .where("key", "like", `user ${hashSecret(email)}%`)
    .execute();
}

/** One IPv6 subscriber has a whole /64. */
function networkOf(address: string): string {
  if (!ipaddr.isValid(address)) return "unknown";
  const parsed = ipaddr.process(address);
  return parsed
    .toByteArray()
    .slice(0, parsed.kind() === "ipv6" ? 8 : 4)
    .join(".");
}
