import { once } from "node:events";
import { connect, createServer } from "node:net";
import { sql } from "kysely";
import { expect, onTestFinished, test } from "vitest";
import { HeldTransaction } from "../../src/catalog/held-transaction.ts";
import { openStore } from "../../src/store/open-store.ts";
import { freshLocation, POSTGRES_URL } from "../support/database.ts";
import { runner, scratchClient, statusesOf } from "../support/programs.ts";
import { startTestServer } from "../support/server.ts";

const UNAVAILABLE = { code: "unavailable" };

const put = (name) => (db) => db.insertInto("settings").values({ name, value: "" }).execute();

/** Ends a transaction behind its owner's back, as a restart or a full disk does. */
const lose = (db) =>
  (POSTGRES_URL ? sql`select pg_terminate_backend(pg_backend_pid())` : sql`rollback`)
    .execute(db)
    .catch(() => {});

async function emptyStore() {
  const location = await freshLocation();
  onTestFinished(location.remove);
  const store = await openStore(location);
  onTestFinished(() => store.close());
  return store;
}

async function expectOnlyLaterWrites(store) {
  await store.write(put("later"));
  const rows = await store.reader.selectFrom("settings").select("name").execute();
  expect(rows).toEqual([{ name: "later" }]);
}

test.each([
  ["during a write", (held) => held.write(lose).catch(() => {})],
  ["between writes", (held) => lose(held.reader)],
])("a held transaction that is lost %s commits nothing more", async (_, loseIn) => {
  const store = await emptyStore();
  const held = new HeldTransaction(store, { dryRun: false });
  await held.write(put("before"));
  await loseIn(held);
  await expect(held.write(put("after"))).rejects.toMatchObject(UNAVAILABLE);
  await expect(held.finish(true)).rejects.toMatchObject(UNAVAILABLE);
  await expectOnlyLaterWrites(store);
});

test("a write whose transaction was lost unnoticed is not acknowledged", async () => {
  const store = await emptyStore();
  const writing = store.write((db) => put("before")(db).then(() => lose(db)));
  await expect(writing).rejects.toMatchObject(UNAVAILABLE);
  await expectOnlyLaterWrites(store);
});

test.runIf(POSTGRES_URL)("nor is one that carried on after a failed statement", async () => {
  const store = await emptyStore();
  const twice = (db) => put("a")(db).then(() => put("a")(db).catch(() => {}));
  await expect(store.write(twice)).rejects.toMatchObject(UNAVAILABLE);
  await expectOnlyLaterWrites(store);
});

test.runIf(POSTGRES_URL)("an unanswered commit is not reported as rolled back", async () => {
  const proxy = await startCommitCutter();
  const location = await freshLocation();
  onTestFinished(location.remove);
  const databaseUrl = Object.assign(new URL(location.databaseUrl), { port: proxy.port }).href;
  const server = await startTestServer({ ...location, databaseUrl });
  onTestFinished(server.close);
  const client = await scratchClient(server);
  const send = () =>
    runner(server)(client.add('"In doubt"'), { mode: "atomic", idempotency_key: "doubt" });

  proxy.cutCommitOf("In doubt");
  await expect(send()).rejects.toMatchObject({
    status: 503,
    message: expect.stringContaining("may or may not"),
  });
  expect(statusesOf(await send())).toEqual(["completed"]);
  expect(await client.names()).toEqual(["In doubt"]);
});

/** Stands before PostgreSQL, and once lets a commit through but not its answer. */
async function startCommitCutter() {
  const { hostname, port } = new URL(POSTGRES_URL);
  let marker: string | undefined;
  const proxy = createServer((client) => {
    const database = connect(Number(port || 5432), hostname);
    let isMarked = false;
    client.on("data", (bytes) => {
      isMarked ||= marker !== undefined && bytes.includes(marker);
      if (!isMarked || !bytes.includes("commit\0")) return;
      marker = undefined;
      database.unpipe(client);
      database.once("data", () => client.end()).resume();
    });
    client.on("error", () => {}).pipe(database);
    database.on("error", () => {}).pipe(client);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close());
  return {
    port: proxy.address().port,
    cutCommitOf(text) {
      marker = text;
    },
  };
}
