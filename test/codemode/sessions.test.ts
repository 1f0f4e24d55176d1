import { afterEach, beforeAll, beforeEach, expect, test, vi } from "vitest";
import { dump } from "../support/database.ts";
import { bearer, post } from "../support/people.ts";
import { runner, scratchClient } from "../support/programs.ts";
import { startTestServer, useServer } from "../support/server.ts";
import { addTenant } from "../support/tenants.ts";

const HOUR = 3_600_000;

const server = useServer({ limits: { keptBytes: 1000 } });
let run: ReturnType<typeof runner>;
let session: { session_id: string };

beforeAll(() => {
  run = runner(server);
});
beforeEach(() => {
  session = { session_id: crypto.randomUUID() };
});
afterEach(() => vi.useRealTimers());

const outcomeOf = ({ error, result }) => error?.type ?? result.last_value;

test("variables are found on another instance, by their own caller alone", async () => {
  await run('rows = [{"n": 2 ** 70, "t": (1, 2.0)}]', session);
  const twin = await startTestServer(server.location);
  const mine = await runner(twin, server.operator.token)("repr(rows)", session);
  const theirs = await runner(twin)("rows", session);
  await twin.close();
  expect(outcomeOf(mine)).toBe("[{'n': 1180591620717411303424, 't': (1, 2.0)}]");
  expect(outcomeOf(theirs)).toBe("NameError");
  expect(outcomeOf(await run("rows"))).toBe("NameError");
});

test("a program that changes no variable writes nothing", async () => {
  await run("n = 1", session);
  const before = (await dump(server)).program_sessions;
  await run("n + accounts.list().total", session);
  await run("accounts.list().total", { session_id: "unused" });
  expect((await dump(server)).program_sessions).toEqual(before);
});

test("a program that failed keeps what it had bound", async () => {
  await run("n = 1\n1 / 0", session);
  expect(outcomeOf(await run("n", session))).toBe(1);
});

test.each(["dry_run", "atomic"])("a rolled-back %s program keeps none", async (mode) => {
  const client = await scratchClient(server);
  await run("n = 1\nuntouched = 1", session);
  const reply = await run(`n = ${client.add('"a"')}.id\n1 / 0`, { ...session, mode });
  expect(reply.variables_not_kept).toEqual(["n"]);
  expect(outcomeOf(await run("n", session))).toBe(1);
});

test("a program that made a secret keeps none", async () => {
  const { account } = await addTenant(server);
  const reply = await run(
    `part = auth.service_accounts.create("${account.id}", "a").token[4:]`,
    session,
  );
  expect(reply.variables_not_kept).toEqual(["part"]);
  expect(outcomeOf(await run("part", session))).toBe("NameError");
});

test("what is not data, or shadows a group, is named and left out", async () => {
  const reply = await run("accounts = accounts.list()\nlazy = iter([])\nn = 1", session);
  expect(reply.variables_not_kept.sort()).toEqual(["accounts", "lazy"]);
  expect(outcomeOf(await run("accounts.list().page + n", session))).toBe(2);
});

const TOO_LARGE = 'n = 1\nbig = "x" * 2000';

test("too much to keep rolls an atomic program back, and does not trouble a dry run", async () => {
  const code = `clients.add(name="Never kept")\n${TOO_LARGE}`;
  const reply = await run(code, { ...session, mode: "atomic" });
  expect(reply.responses[0].status).toBe("rolled_back");
  expect((await run(code, { ...session, mode: "dry_run" })).status).toBe("completed");
});

test.each([
  [undefined, "completed"],
  ["named", "failed"],
])("too much to keep in the A2A context %s leaves a program %s", async (contextId, status) => {
  const message = { messageId: "1", role: "ROLE_USER", contextId, parts: [{ text: TOO_LARGE }] };
  const request = { jsonrpc: "2.0", id: 1, method: "SendMessage", params: { message } };
  const { body } = await post(server, "/rpc", request, bearer(server.operator));
  expect(body.result.message.parts[0].data).toMatchObject({ status, variables_not_kept: ["big"] });
});

test("what is too large to keep passes the limit, and is named and left out", async () => {
  const reply = await run(TOO_LARGE, session);
  expect(reply.error.code).toBe("limit_exceeded");
  expect(reply.error.message).toContain("variables kept in a session");
  expect(reply.variables_not_kept).toEqual(["big"]);
  expect(outcomeOf(await run("big", session))).toBe("NameError");
});

test("variables last for 24 hours after their last use", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  await run("n = 1", session);
  for (const [hours, outcome] of [
    [23, 1],
    [23, 1],
    [25, "NameError"],
  ]) {
    // Lets the note of the last use, which no reply waits for, be written.
    await server.runtime.store.write(async () => {});
    vi.setSystemTime(Date.now() + hours * HOUR);
    expect(outcomeOf(await run("n", session))).toBe(outcome);
  }
});

test("a caller's oldest session goes when it has a thousand newer ones", async () => {
  await run("n = 1", session);
  const oldest = (await dump(server)).program_sessions.find(
    (row) => row.name === session.session_id,
  );
  const expires_at = new Date(Date.parse(oldest.expires_at) + 1).toISOString();
  const newer = Array.from({ length: 999 }, (_, n) => ({ ...oldest, name: `s${n}`, expires_at }));
  await server.runtime.store.write((db) =>
    db.insertInto("program_sessions").values(newer).execute(),
  );

  await run("n = 2", { session_id: "newest" });
  expect(outcomeOf(await run("n", session))).toBe("NameError");
  expect(outcomeOf(await run("n", { session_id: "s0" }))).toBe(1);
});
