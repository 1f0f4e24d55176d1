import { rmSync, statSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { sql } from "kysely";
import { pino } from "pino";
import { expect, onTestFinished, test } from "vitest";
import { HeldTransaction } from "../../src/catalog/held-transaction.ts";
import { JobRunner } from "../../src/jobs/runner.ts";
import { enqueue } from "../../src/store/job-queue.ts";
import { MIGRATIONS } from "../../src/store/migrations/index.ts";
import { keyPath, openKeyring } from "../../src/store/open-keyring.ts";
import { openStore } from "../../src/store/open-store.ts";
import { dump, freshLocation, POSTGRES_URL } from "../support/database.ts";

/** Instances that start together on one empty database. */
async function instances(count = 1) {
  const location = await freshLocation();
  onTestFinished(location.remove);
  const stores = await Promise.all(Array.from({ length: count }, () => openStore(location)));
  onTestFinished(() => Promise.all(stores.map((store) => store.close())));
  return { location, stores, store: stores[0] };
}

const put =
  (name, value = "") =>
  (db) =>
    db.insertInto("settings").values({ name, value }).execute();
const names = async (db) =>
  (await db.selectFrom("settings").select("name").orderBy("name").execute()).map((row) => row.name);

test("instances that start together migrate once and agree on one key", async () => {
  const { location, stores, store } = await instances(3);
  const applied = await store.reader.selectFrom("migrations").selectAll().execute();
  expect(applied).toHaveLength(MIGRATIONS.length);

  const [first, second] = await Promise.all(stores.map((one) => openKeyring(one, location)));
  expect(second.unseal(first.seal("é"))).toBe("é");
  expect(statSync(keyPath(location.dataDir)).mode & 0o777).toBe(0o600);
});

test("a database from a newer release is refused, untouched", async () => {
  const { location, store } = await instances();
  const future = { name: "999-future", applied_at: "" };
  await store.write((db) => db.insertInto("migrations").values(future).execute());
  const before = await dump({ runtime: { store } });

  await expect(openStore(location)).rejects.toThrow(/newer release.*999-future/);
  expect(await dump({ runtime: { store } })).toEqual(before);
});

test("a missing or different key stops the start", async () => {
  const { location, store } = await instances();
  await openKeyring(store, location);
  const different = { ...location, secretKey: "ab".repeat(32) };
  await expect(openKeyring(store, different)).rejects.toThrow(/but this database needs/);
  rmSync(keyPath(location.dataDir));
  await expect(openKeyring(store, location)).rejects.toThrow(/secret key is missing/);
});

test("a read neither waits for nor sees an open write", async () => {
  const { store } = await instances();
  const transaction = await store.begin();
  await put("a")(transaction.db);
  expect(await names(store.reader)).toEqual([]);
  await transaction.end("commit");
  expect(await names(store.reader)).toEqual(["a"]);
  await expect(put("b")(store.reader)).rejects.toThrow(/read.?only/);
});

test("a read sees each write that committed before it, however closely it follows", async () => {
  const { store } = await instances();
  for (const name of ["a", "b", "c"]) {
    expect(await names(store.reader)).not.toContain(name);
    await store.write(put(name));
    expect(await names(store.reader)).toContain(name);
  }
});

test("a read sees another instance's write as soon as any input could tell of it", async () => {
  const { stores } = await instances(2);
  for (const name of ["a", "b", "c"]) {
    expect(await names(stores[0].reader)).not.toContain(name);
    await stores[1].write(put(name));
    await setImmediate();
    expect(await names(stores[0].reader)).toContain(name);
  }
});

test("a writer waits its turn, across instances too, and a duplicate is a conflict", async () => {
  const { stores } = await instances(2);
  const transaction = await stores[0].begin();
  await put("a")(transaction.db);
  const rivals = Promise.allSettled(stores.map((store) => store.write(put("a"))));
  await transaction.end("commit");
  expect((await rivals).map(({ reason }) => reason.code)).toEqual(["conflict", "conflict"]);
});

test.each([
  [{ dryRun: false }, true, ["a", "c"]],
  [{ dryRun: false }, false, []],
  [{ dryRun: true }, true, []],
])("a held transaction %j, asked to keep: %s", async (options, keep, kept) => {
  const { store } = await instances();
  const held = new HeldTransaction(store, options);
  await held.write(put("a"));
  await expect(held.write((db) => put("b")(db).then(() => put("a")(db)))).rejects.toThrow();
  await held.write(put("c"));
  expect(await names(held.reader)).toEqual(["a", "c"]);
  await held.finish(keep);
  expect(await names(store.reader)).toEqual(kept);
});

test.skipIf(POSTGRES_URL)("SQLite is never handed a value that it would mangle", async () => {
  const { store } = await instances();
  for (const value of ["a\0b", new Date(), true, undefined]) {
    await expect(sql`select ${value}`.execute(store.reader)).rejects.toThrow(/can be bound/);
  }
});

test("a long result reads the same each time, in order", async () => {
  const { store } = await instances();
  const values = ["", "null", "[1]", '"', "\\", "é😀\n\u0001", "007"];
  const rows = Array.from({ length: 70 }, (_, n) => ({ name: `${100 + n}`, value: values[n % 7] }));
  await store.write((db) => db.insertInto("settings").values(rows).execute());
  const query = store.reader
    .selectFrom("settings")
    .selectAll()
    .select([sql`null`.as("nothing"), sql`9007199254740991`.as("large")])
    .orderBy(sql`name || ''`, "desc");
  const expected = rows.map((row) => ({ ...row, nothing: null, large: 2 ** 53 - 1 })).reverse();
  expect([await query.execute(), await query.execute()]).toEqual([expected, expected]);
});

test("each job is run once across instances, and a failed one is tried again", async () => {
  const { stores, store } = await instances(2);
  const runs = [];
  async function note({ n }) {
    runs.push(n);
    if (n === 0 && runs.filter((run) => run === 0).length === 1) throw new Error("not yet");
  }
  const numbers = Array.from({ length: 30 }, (_, n) => n);
  await store.write(async (db) => {
    for (const n of numbers) await enqueue(db, "note", { n });
  });

  const runners = stores.map((one) => new JobRunner(one, { note }, pino({ enabled: false })));
  for (const runner of runners) runner.start();
  const waiting = () => store.reader.selectFrom("jobs").selectAll().execute();
  await expect.poll(waiting, { timeout: 20_000 }).toEqual([]);
  await Promise.all(runners.map((runner) => runner.stop()));
  expect(runs.toSorted((a, b) => a - b)).toEqual([0, ...numbers]);
});
