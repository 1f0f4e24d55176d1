import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "kysely";
import type { Logger } from "pino";
import { ApiError } from "../errors/api-error.ts";
import type { Db, Row } from "../store/schema.ts";
import { now, secondsFromNow } from "../store/stamps.ts";
import type { Store } from "../store/store.ts";

const POLL_MS = 500;
const AT_ONCE = 8;
/** How long a claim lasts. A job whose instance died is due again after this. */
const LEASE_SECONDS = 300;
const FIRST_RETRY_SECONDS = 2;
const LONGEST_RETRY_SECONDS = 3600;
/** With the back-off above, about two days. */
const MOST_ATTEMPTS = 60;

/** Throws to be tried again later. It may run twice after a crash, so it must be safe to repeat. */
export type JobHandler = (payload: unknown) => Promise<void>;

type Job = Row<"jobs">;

interface Runs {
  readonly kind: string;
  readonly outcome: "done" | "retried" | "given_up";
  count: number;
}

/** Runs the queued jobs of the kinds that it has handlers for. Any number can share a database. */
export class JobRunner {
  readonly #store: Store;
  readonly #handlers: ReadonlyMap<string, JobHandler>;
  readonly #log: Logger;
  readonly #running = new Set<Promise<void>>();
  readonly #runs: Runs[] = [];
  #polling: Promise<void> | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor(store: Store, handlers: Readonly<Record<string, JobHandler>>, log: Logger) {
    this.#store = store;
    this.#handlers = new Map(Object.entries(handlers));
    this.#log = log;
  }

  start(): void {
    this.#timer = setInterval(() => this.#poll(), POLL_MS);
  }

  /** Lets running jobs finish. */
  async stop(): Promise<void> {
    clearInterval(this.#timer);
    this.#timer = undefined;
    await this.#polling;
    await Promise.all(this.#running);
  }

  /** The attempts that this instance has made. */
  runs(): readonly Readonly<Runs>[] {
    return this.#runs;
  }

  /** What is in the queue. A job that is running or waiting for another attempt is `started`. */
  queued(): Promise<{ kind: string; state: string; count: number }[]> {
    const state = sql<string>`case
      when run_at <= ${now()} then 'due' when attempts > 0 then 'started' else 'scheduled' end`;
    return this.#store.reader
      .selectFrom("jobs")
      .select(["kind", state.as("state"), ({ fn }) => fn.countAll<number>().as("count")])
      .groupBy(["kind", "state"])
      .execute();
  }

  #poll(): void {
    if (!this.#timer || this.#polling) return;
    this.#polling = this.#claimDue()
      .then((jobs) => jobs.forEach((job) => void this.#launch(job)))
      .catch((err: unknown) => this.#log.warn({ err }, "could not look for jobs"))
      .finally(() => {
        this.#polling = undefined;
      });
  }

  /** Only one instance's update can find a job still due. */
  async #claimDue(): Promise<Job[]> {
    const room = AT_ONCE - this.#running.size;
    if (room === 0 || this.#handlers.size === 0) return [];
    const due = await this.#store.reader
      .selectFrom("jobs")
      .select("id")
      .where("run_at", "<=", now())
      .where("kind", "in", [...this.#handlers.keys()])
      .orderBy("run_at")
      .limit(room)
      .execute();
    if (due.length === 0) return [];

    const ids = due.map((job) => job.id);
    return this.#store.write((db) =>
      db
        .updateTable("jobs")
        .set((job) => ({
          run_at: secondsFromNow(LEASE_SECONDS),
          attempts: job("attempts", "+", 1),
        }))
        .where("id", "in", ids)
        .where("run_at", "<=", now())
        .returningAll()
        .execute(),
    );
  }

  #launch(job: Job): void {
    const run = this.#run(job)
      .catch((err: unknown) => this.#log.warn({ err, job: job.id }, "could not settle a job"))
      .finally(() => {
        this.#running.delete(run);
        this.#poll();
      });
    this.#running.add(run);
  }

  async #run(job: Job): Promise<void> {
    try {
      await this.#handlers.get(job.kind)?.(JSON.parse(job.payload));
      this.#count(job, "done");
    } catch (error) {
      const reason = error instanceof Error ? error.message : String(error);
      const facts = { job: job.id, kind: job.kind, attempts: job.attempts, reason };
      if (job.attempts < MOST_ATTEMPTS) {
        this.#log.warn(facts, "a job failed and will be tried again");
        this.#count(job, "retried");
        return this.#postpone(job, reason);
      }
      this.#log.error(facts, "a job failed for the last time");
      this.#count(job, "given_up");
    }
    await this.#settle((db) => db.deleteFrom("jobs").where("id", "=", job.id).execute());
  }

  async #postpone(job: Job, reason: string): Promise<void> {
    const seconds = Math.min(FIRST_RETRY_SECONDS * 2 ** (job.attempts - 1), LONGEST_RETRY_SECONDS);
    const retry = { run_at: secondsFromNow(seconds), last_error: reason.replaceAll("\0", "") };
    await this.#settle((db) =>
      db.updateTable("jobs").set(retry).where("id", "=", job.id).execute(),
    );
  }

  /** Waits out a database that is down, or a letter that has been sent would be sent again. */
  async #settle(work: (db: Db) => Promise<unknown>): Promise<void> {
    for (;;) {
      try {
        await this.#store.write(work);
        return;
      } catch (error) {
        if (!this.#timer || !ApiError.from(error).retryAfterSeconds) throw error;
        await sleep(POLL_MS);
      }
    }
  }

  #count({ kind }: Job, outcome: Runs["outcome"]): void {
    const runs = this.#runs.find((runs) => runs.kind === kind && runs.outcome === outcome);
    if (runs) runs.count++;
    else this.#runs.push({ kind, outcome, count: 1 });
  }
}
