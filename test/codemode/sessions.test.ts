import { afterEach, beforeAll, beforeEach, expect, test, vi } from "vitest";
import { dump } from "../support/database.ts";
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

test("what is too large to keep is named and left out", async () => {
  const reply = await run('n = 1\nbig = "x" * 2000', session);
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
