import { pino } from "pino";
import { expect, onTestFinished, test } from "vitest";
import { Cleanup, EXPIRIES } from "../../src/jobs/cleanup.ts";
import { insertAll } from "../../src/store/batches.ts";
import { openStore } from "../../src/store/open-store.ts";
import { secondsFromNow } from "../../src/store/stamps.ts";
import { runner, scratchClient } from "../support/programs.ts";
import { useServer } from "../support/server.ts";

const server = useServer();
const LONG_AGO = "2000-01-01T00:00:00.000Z";

const KEPT_WHEN_EXPIRED = {
  invitations: "listed as expired, and can be sent again",
  service_accounts: "listed as expired, and named by the audit trail",
  forwarding: "only its confirmation link expires",
};

const expireAll = (table) =>
  server.runtime.store.write((db) => db.updateTable(table).set({ expires_at: LONG_AGO }).execute());

test("every table whose rows expire is either cleaned or deliberately kept", async () => {
  const tables = await server.runtime.store.reader.introspection.getTables();
  const expiring = tables.filter(({ columns }) => columns.some((c) => c.name === "expires_at"));
  const cleaned = EXPIRIES.filter(({ column }) => column === "expires_at");
  expect(expiring.map(({ name }) => name).sort()).toEqual(
    [...cleaned.map(({ table }) => table), ...Object.keys(KEPT_WHEN_EXPIRED)].sort(),
  );
});

test("two instances sweeping at once delete each expired row once, and no other", async () => {
  const { store } = server.runtime;
  const counter = (key, expires_at) => ({ key, failures: 1, expires_at });
  const sent = (seconds) => ({
    mailbox_id: String(seconds),
    minute: secondsFromNow(seconds).slice(0, 16),
    recipients: 1,
  });
  const stale = Array.from({ length: 420 }, (_, n) => counter(`stale ${n}`, LONG_AGO));
  await store.write(async (db) => {
    await insertAll(db, "login_counters", [...stale, counter("live", secondsFromNow(600))]);
    await insertAll(db, "send_counts", [sent(-86_400), sent(-2 * 86_400)]);
  });

  const second = await openStore(server.location);
  onTestFinished(() => second.close());
  const warnings = [];
  const log = pino({}, { write: (line) => warnings.push(line) });
  const cleanups = [store, second].map((one) => new Cleanup(one, log));
  await Promise.all(cleanups.map((cleanup) => cleanup.sweep()));

  const left = (table, column) => store.reader.selectFrom(table).select(column).execute();
  expect(await left("login_counters", "key")).toEqual([{ key: "live" }]);
  expect(await left("send_counts", "mailbox_id")).toEqual([{ mailbox_id: "-86400" }]);
  const [one, other] = cleanups.map(({ deleted }) => deleted.get("login_counters") ?? 0);
  expect([one + other, warnings]).toEqual([420, []]);
  expect((await server.operator.call("auth.whoami")).is_operator).toBe(true);
});

test("an expired idempotency key is free before it is cleaned", async () => {
  const client = await scratchClient(server);
  const add = (name) =>
    server.operator.call(
      "accounts.add",
      { client_id: client.id, name },
      { "idempotency-key": "a" },
    );
  const run = (name) => runner(server)(client.add(`"${name}"`), { idempotency_key: "b" });
  await add("first");
  await run("second");
  await expireAll("idempotency_keys");

  const [made, repeated] = await Promise.all([add("third"), add("third")]);
  expect(repeated).toEqual(made);
  await run("second");
  await run("second");
  expect(await client.names()).toEqual(["first", "second", "third", "second"]);
});

test("expired variables are gone before they are cleaned", async () => {
  const run = (code) => runner(server)(code, { session_id: "old" });
  await run("kept = 1");
  await expireAll("program_sessions");
  expect((await run("kept")).error.type).toBe("NameError");
});
