import { afterEach, describe, expect, test, vi } from "vitest";
import { CallLog } from "../../src/codemode/call-log.ts";
import { runner } from "../support/programs.ts";
import { startTestServer, useServer } from "../support/server.ts";
import { addTenant, refusalOf } from "../support/tenants.ts";

describe("a pool of three", () => {
  const server = useServer({ limits: { sandboxes: 3, queuedPrograms: 1 } });
  const figuresReach = (figures) =>
    vi.waitFor(() => expect(server.codeMode.figures()).toMatchObject(figures), 10_000);
  const newCaller = async () =>
    runner(server, (await addTenant(server, crypto.randomUUID())).owner.token);

  let connections: AbortController[] = [];
  function loop(run) {
    const connection = new AbortController();
    connections.push(connection);
    run("while True: pass", {}, connection.signal).catch(() => {});
    return connection;
  }

  afterEach(async () => {
    for (const connection of connections) connection.abort();
    connections = [];
    await figuresReach({ running: 0, waiting: 0 });
  });

  test("reuses its processes for programs that come one after another", async () => {
    const { launched } = server.codeMode.figures();
    for (let n = 0; n < 20; n++) await runner(server)("1 + 1");
    // A slow program has a spare started beside it.
    expect(server.codeMode.figures().launched).toBeLessThanOrEqual(launched + 1);
  });

  test("serves others while two callers loop, and turns their excess away", async () => {
    const greedy = [await newCaller(), await newCaller()];
    for (const run of [...greedy, ...greedy]) loop(run);
    await figuresReach({ running: 2, waiting: 2 });

    expect((await runner(server)("1 + 1")).result.last_value).toBe(2);
    expect(await refusalOf(greedy[0]("1 + 1"))).toMatchObject({ status: 429, retryAfter: "1" });
  });

  test("runs a waiting program when the one before it is abandoned", async () => {
    const run = await newCaller();
    const connection = loop(run);
    await figuresReach({ running: 1 });
    const waiting = run("1 + 1");
    await figuresReach({ waiting: 1 });
    connection.abort();
    expect((await waiting).result.last_value).toBe(2);
  });

  test("when full is unavailable, except for one literal call, and frees the refused key", async () => {
    for (let n = 0; n < 7; n++) loop(await newCaller());
    await figuresReach({ running: 3, waiting: 4 });
    const keyed = () => runner(server)("1 + 1", { idempotency_key: "k" });

    expect(await refusalOf(keyed())).toMatchObject({ status: 503, retryAfter: "1" });
    expect((await runner(server)("accounts.list(page=1)")).status).toBe("completed");

    for (const connection of connections) connection.abort();
    await figuresReach({ running: 0 });
    expect((await keyed()).result.last_value).toBe(2);
  });
});

test("a server that is closing lets a running program finish", async () => {
  const server = await startTestServer({ limits: { runSeconds: 0.5 } });
  const running = runner(server)("while True: pass");
  await vi.waitFor(() => expect(server.codeMode.figures().running).toBe(1), { interval: 5 });
  await server.close();
  expect((await running).error.code).toBe("limit_exceeded");
});

test("the log of 10,000 large reads holds no more than one reply's worth", () => {
  const log = new CallLog(1_000_000);
  const result = JSON.stringify("x".repeat(99_998));
  for (let n = 0; n < 10_000; n++) log.addRead("accounts.list", result);
  expect(log.calls.filter((call) => call.resultJson)).toHaveLength(10);
});
