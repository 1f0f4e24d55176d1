import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { dump } from "../support/database.ts";
import { bearer, post } from "../support/people.ts";
import { runner, scratchClient, statusesOf } from "../support/programs.ts";
import { startTestServer, useServer } from "../support/server.ts";
import { addTenant, refusalOf } from "../support/tenants.ts";

const server = useServer();
let twin: typeof server;
let run: ReturnType<typeof runner>;
let client: Awaited<ReturnType<typeof scratchClient>>;
let keyed: { idempotency_key: string };

beforeAll(async () => {
  twin = await startTestServer(server.location);
  run = runner(server);
});
afterAll(() => twin.close());
beforeEach(async () => {
  client = await scratchClient(server);
  keyed = { idempotency_key: crypto.randomUUID() };
});

test.each(["sequential", "atomic"])(
  "%s repeats at once, on two instances, write once",
  async (mode) => {
    const code = `for name in "abc": ${client.add("name")}`;
    const onTwin = runner(twin, server.operator.token);
    const replies = await Promise.all(
      [run, onTwin, run, onTwin].map((on) => on(code, { ...keyed, mode })),
    );
    expect(replies[0].status).toBe("completed");
    expect(replies).toEqual(Array(4).fill(replies[0]));
    expect(await client.names()).toEqual(["a", "b", "c"]);
  },
);

test("a repeat of a failed program gets its reply, under its own request id", async () => {
  const code = `${client.add('"a"')}\n1 / 0`;
  const first = await run(code, keyed);
  expect(await run(code, { ...keyed, request_id: "again" })).toEqual({
    ...first,
    request_id: "again",
  });
  expect(await client.names()).toEqual(["a"]);
});

test("other code, or another mode, is a conflict", async () => {
  await run("1", keyed);
  expect((await refusalOf(run("2", keyed))).code).toBe("conflict");
  expect((await refusalOf(run("1", { ...keyed, mode: "atomic" }))).code).toBe("conflict");
});

test("a key is private to its credential", async () => {
  await run("1", keyed);
  expect((await runner(twin)("2", keyed)).result.last_value).toBe(2);
});

test("a dry run neither uses nor stores a key", async () => {
  const code = client.add('"a"');
  expect(statusesOf(await run(code, { ...keyed, mode: "dry_run" }))).toEqual(["simulated"]);
  expect(statusesOf(await run(code, keyed))).toEqual(["completed"]);
  expect((await run("2", { ...keyed, mode: "dry_run" })).result.last_value).toBe(2);
});

test("a secret is neither stored nor replayed, wherever the program put it", async () => {
  const { account } = await addTenant(server);
  const code = `
token = auth.service_accounts.create("${account.id}", "bot").token
print(token)
try: accounts.list(page=token)
except ApiError: raise ValueError(token)`;
  const options = { ...keyed, session_id: "secrets" };
  const first = await run(code, options);
  const { id, token } = first.responses[0].result;
  expect(first.variables_not_kept).toEqual(["token"]);

  const repeat = await run(code, options);
  expect(repeat).toMatchObject({ secrets_withheld: true, error: { type: "ValueError" } });
  expect(repeat.responses[0].result).toEqual({ id, secrets_withheld: true });
  expect(JSON.stringify([repeat, await dump(server), server.logs])).not.toContain(token);
});

test("an Idempotency-Key header serves as the key", async () => {
  const code = client.add('"once"');
  const headers = { ...bearer(server.operator), "idempotency-key": keyed.idempotency_key };
  const { body: first } = await post(server, "/v1/execute", { code }, headers);
  expect(first.status).toBe("completed");
  expect((await post(server, "/v1/execute", { code }, headers)).body).toEqual(first);
  expect(await run(code, keyed)).toEqual(first);
});
