import { once } from "node:events";
import { request } from "node:http";
import { json } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { findCaller } from "../../src/access/caller.ts";
import { hashSecret } from "../../src/access/tokens.ts";
import { HeldTransaction } from "../../src/catalog/held-transaction.ts";
import { invoke } from "../../src/catalog/invoke.ts";
import { BodyBudget } from "../../src/overload/body-budget.ts";
import { lockAccount } from "../../src/store/locks.ts";
import { POSTGRES_URL } from "../support/database.ts";
import { runner, scratchClient } from "../support/programs.ts";
import { useServer } from "../support/server.ts";
import { addTenant, refusalOf } from "../support/tenants.ts";
import { until } from "./instance.ts";

const MB = 1024 * 1024;
const server = useServer();
const times = (count, make) => Array.from({ length: count }, (_, n) => make(n));

/** An import whose headers are sent, and whose body is left to the test. */
function upload(token, headers = {}) {
  const sending = request(`${server.url}/v1/public/accounts/import`, {
    method: "POST",
    headers: { authorization: `Bearer ${token}`, "content-type": "text/csv", ...headers },
  });
  sending.on("error", () => {}).flushHeaders();
  onTestFinished(() => void sending.destroy());
  const answer = new Promise((resolve) => sending.on("response", resolve)).then(async (reply) => ({
    retryAfter: reply.headers["retry-after"],
    ...(await json(reply)),
  }));
  return { sending, answer };
}

/** Of three that declare 20 MB, two are waiting for their bodies once the third is refused. */
async function useUpShare(token) {
  const uploads = times(3, () => upload(token, { "content-length": 20 * MB }));
  const refusal = await Promise.race(uploads.map(({ answer }) => answer));
  expect(refusal).toMatchObject({ status: 429, code: "rate_limited", retryAfter: "1" });
  return uploads;
}

const largeImport = (caller) =>
  refusalOf(caller.call("accounts.import_csv", { csv: `wrong\n${"x".repeat(9 * MB)}` }));

/** Stops other writes to the account, and on SQLite all others. */
async function blockWrites(accountId) {
  const transaction = await server.runtime.store.begin();
  await lockAccount(transaction.db, accountId);
  onTestFinished(() => transaction.end("rollback"));
  return () => transaction.end("rollback");
}

test("a burst of four hundred mixed requests all succeed", async () => {
  const client = await scratchClient(server);
  const { call } = server.operator;
  const replies = await Promise.all([
    ...times(200, (n) => call("accounts.add", { client_id: client.id, name: `REST ${n}` })),
    ...times(100, (n) => runner(server)(`x = ${client.add(`"${n}"`)}`, { mode: "atomic" })),
    ...times(100, () => call("accounts.list")),
  ]);
  expect(replies.filter(({ error }) => error)).toEqual([]);
  expect(await client.names()).toHaveLength(300);
});

test("slow bodies use up their own caller's share alone, until it hangs up", async () => {
  const { owner, account } = await addTenant(server);
  const uploads = await useUpShare(owner.token);

  expect((await largeImport(owner)).code).toBe("rate_limited");
  expect((await largeImport(server.operator)).code).toBe("invalid_argument");
  await owner.call("accounts.update", { account_id: account.id, name: "Small bodies pass" });

  for (const { sending } of uploads) sending.destroy();
  await until(async () => expect((await largeImport(owner)).code).not.toBe("rate_limited"));
});

test("a body of unstated length is counted as it arrives", async () => {
  const { token } = server.operator;
  const small = upload(token);
  small.sending.end("client,name\nChunked,One\n");
  expect(await small.answer).toMatchObject({ created: 1 });

  const { owner } = await addTenant(server);
  await useUpShare(owner.token);
  const large = upload(owner.token);
  large.sending.write(Buffer.alloc(8 * MB + 1));
  expect(await large.answer).toMatchObject({ status: 429, retryAfter: "1" });
});

test.skipIf(POSTGRES_URL)("a queued body counts even after its caller has hung up", async () => {
  const { owner, account } = await addTenant(server);
  const { store, files } = server.runtime;
  await owner.call("auth.whoami");
  const unblock = await blockWrites(account.id);

  const body = Buffer.alloc(20 * MB, "x");
  for (const queued of [1, 2]) {
    const { sending } = upload(owner.token, { "content-length": body.length });
    sending.end(body);
    await until(() => expect(store.waitingWrites + files.queue.waiting).toBe(queued));
    await once(sending.destroy().socket, "close");
  }
  expect((await largeImport(owner)).code).toBe("rate_limited");
  await unblock();
  await until(async () => expect((await largeImport(owner)).code).not.toBe("rate_limited"));
});

test("a caller's files are worked on one at a time, and an atomic program's need no turn", async () => {
  const client = await scratchClient(server);
  const file = (name) => ({ csv: `client,name\n${client.id},${name}` });
  const { catalog, files, store } = server.runtime;
  const transaction = new HeldTransaction(store, { dryRun: false });
  onTestFinished(() => transaction.finish(false));
  const inProgram = {
    caller: await findCaller(store.reader, hashSecret(server.operator.token)),
    requestId: "atomic",
    via: "execute",
    fn: catalog.get("accounts.import_csv"),
    program: { transaction },
  };
  await invoke(server.runtime, { ...inProgram, arguments: file("first") });

  const sent = times(5, (n) => server.operator.call("accounts.import_csv", file(n)));
  await until(() => expect([files.queue.running, files.queue.waiting]).toEqual([1, 4]));
  await invoke(server.runtime, { ...inProgram, arguments: file("second") });
  await transaction.finish(true);
  await Promise.all(sent);
  expect(await client.names()).toHaveLength(7);
});

test("many callers together cannot hold more than the whole budget", () => {
  const budget = new BodyBudget();
  for (const caller of ["a", "b", "c"]) budget.take(caller, 40 * MB);
  expect(() => budget.take("d", 20 * MB)).toThrow(expect.objectContaining({ status: 503 }));
  budget.giveBack("a", 40 * MB);
  budget.take("d", 20 * MB);
  expect(() => budget.take(undefined, 9 * MB)).toThrow(expect.objectContaining({ status: 429 }));
});

test("a caller with a full queue of writes is refused at once, and another goes next", async () => {
  const [flooder, other] = [await addTenant(server), await addTenant(server)];
  const { store } = server.runtime;
  const account_id = flooder.account.id;
  await Promise.all([flooder, other].map(({ owner }) => owner.call("auth.whoami")));
  const unblock = await blockWrites(account_id);

  const order = [];
  const queue = (caller, note) =>
    store.write(async (db) => {
      await lockAccount(db, account_id);
      order.push(note);
    }, caller.id);
  const flood = Promise.allSettled(times(1100, () => queue(flooder.owner, "flood")));
  const refusal = await refusalOf(flooder.owner.call("accounts.update", { account_id, name: "A" }));
  expect(refusal).toMatchObject({ status: 429, message: expect.stringContaining("1000 writes") });

  const served = queue(other.owner, "other");
  await unblock();
  await Promise.all([served, flood]);
  expect(order.indexOf("other")).toBeLessThan(100);
  expect(store.waitingWrites).toBe(0);
});
