import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "kysely";
import { expect, onTestFinished } from "vitest";
import { openStore } from "../../src/store/open-store.ts";
import { postJson } from "../support/interfaces/programs.ts";
import { until } from "./instance.ts";

const PARTS = 5;
const WRITERS = ["single", "single", "single", "atomic", "catching"];

/** Writes from several callers at once, noting what the server acknowledged. */
export class Ledger {
  /** Set it to follow a server that was started again. */
  server;
  acknowledged = new Set<string>();
  /** Failures that the server answered, by what it said. */
  refusals = new Map<string, number>();
  #clientId;
  #serial = 0;
  #writers = [];
  #isWriting = false;

  static async open(server) {
    const ledger = new Ledger();
    ledger.server = server;
    ledger.#clientId = (await server.operator.call("clients.add", { name: "Ledger" })).id;
    onTestFinished(() => ledger.stop());
    return ledger;
  }

  start() {
    this.#isWriting = true;
    this.#writers = WRITERS.map(async (kind) => {
      while (this.#isWriting) await this.#write(kind);
    });
  }

  async stop() {
    this.#isWriting = false;
    await Promise.all(this.#writers);
  }

  /** Waits until `count` more writes have been acknowledged, an atomic program among them. */
  async progress(count = 20) {
    const before = this.acknowledged.size;
    await until(() => {
      const added = [...this.acknowledged].slice(before);
      expect(added.length).toBeGreaterThanOrEqual(count);
      expect(added.some((name) => name.includes("/"))).toBe(true);
    });
  }

  /** Checks the database that `env` names against what was acknowledged. */
  async verify(env, acknowledged = this.acknowledged) {
    const location = { dataDir: env.BOXWRIGHT_DATA_DIR, databaseUrl: env.BOXWRIGHT_DATABASE_URL };
    const store = await openStore(location);
    onTestFinished(() => store.close());
    const db = store.reader;
    const accounts = await db.selectFrom("accounts").select(["id", "name"]).execute();

    const names = new Set(accounts.map(({ name }) => name));
    const lost = [...acknowledged].filter((name) => !names.has(name));
    expect(lost, "acknowledged, but lost").toEqual([]);

    const programs = [...names].filter((name) => name.includes("/")).map(programOf);
    const halved = programs.filter((program) => !partsOf(program).every((part) => names.has(part)));
    expect(halved, "half applied").toEqual([]);

    const audited = await db
      .selectFrom("audit_events")
      .select("result_id as id")
      .where("function", "=", "accounts.add")
      .where("error_code", "is", null)
      .execute();
    const ids = (rows) => rows.map(({ id }) => id).sort();
    expect(ids(audited), "one audit row for each change").toEqual(ids(accounts));

    if (location.databaseUrl) return;
    const { rows } = await sql`pragma integrity_check`.execute(db);
    expect(rows).toEqual([{ integrity_check: "ok" }]);
  }

  async #write(kind) {
    const name = `${kind} ${this.#serial++}`;
    const { url, operator } = this.server;
    const [path, body] =
      kind === "single"
        ? ["/v1/public/accounts", { client_id: this.#clientId, name }]
        : ["/v1/execute", { mode: "atomic", code: this.#program(kind, name) }];
    try {
      const response = await postJson(url + path, operator.token, body);
      const refusal = describeRefusal(response, await response.json());
      if (!refusal) {
        for (const made of kind === "single" ? [name] : partsOf(name)) this.acknowledged.add(made);
        return;
      }
      this.refusals.set(refusal, (this.refusals.get(refusal) ?? 0) + 1);
    } catch {
      // No answer, so the write may or may not have been made.
    }
    await sleep(20);
  }

  /** A `catching` program carries on after a failure, which must not commit the rest alone. */
  #program(kind, name) {
    const add = `accounts.add(client_id="${this.#clientId}", name=part)`;
    const retry = `for _ in range(3):\n    try:\n      ${add}\n      break\n    except ApiError: pass\n  else: ${add}`;
    return `for part in ${JSON.stringify(partsOf(name))}:\n  ${kind === "atomic" ? add : retry}`;
  }
}

const programOf = (part) => part.split("/")[0];
const partsOf = (program) => Array.from({ length: PARTS }, (_, n) => `${program}/${n}`);

function describeRefusal({ ok, status, headers }, reply) {
  if (ok) return reply.error?.code;
  return status === 503 && headers.has("retry-after") ? reply.code : `${status} ${reply.code}`;
}
