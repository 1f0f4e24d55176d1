import { beforeAll, beforeEach, describe, expect, test } from "vitest";
import { runner, scratchClient, statusesOf } from "../support/programs.ts";
import { useServer } from "../support/server.ts";

const server = useServer({ limits: { deletes: 2 } });
let run: ReturnType<typeof runner>;
let client: Awaited<ReturnType<typeof scratchClient>>;

beforeAll(() => {
  run = runner(server);
});
beforeEach(async () => {
  client = await scratchClient(server);
});

const thirdInvalid = () => `for name in ["a", "b", "", "d"]:\n  ${client.add("name")}`;

test("a sequential program keeps the writes before the one that failed", async () => {
  const reply = await run(thirdInvalid());
  expect(statusesOf(reply)).toEqual(["completed", "completed", "failed"]);
  expect(reply.error).toMatchObject({
    code: "invalid_argument",
    type: "InvalidArgumentError",
    line: 2,
    index: 2,
  });
  expect(await client.names()).toEqual(["a", "b"]);
});

describe("an atomic program", () => {
  const mode = "atomic";

  test("writes nothing if it fails", async () => {
    const reply = await run(thirdInvalid(), { mode });
    expect(statusesOf(reply)).toEqual(["rolled_back", "rolled_back", "failed"]);
    expect(await client.names()).toEqual([]);
  });

  test("commits the rest when it catches a failed call", async () => {
    const code = `for name in ["a", "", "c"]:\n  try: ${client.add("name")}\n  except ApiError: pass`;
    expect(statusesOf(await run(code, { mode }))).toEqual(["completed", "failed", "completed"]);
    expect(await client.names()).toEqual(["a", "c"]);
  });
});

describe("a dry run", () => {
  const mode = "dry_run";

  test("sees its own writes, and leaves none", async () => {
    const reply = await run(`accounts.get(${client.add('"a"')}.id)`, { mode, request_id: "dry" });
    expect([reply.result.last_value.name, statusesOf(reply)]).toEqual([
      "a",
      ["simulated", "completed"],
    ]);
    expect(await client.names()).toEqual([]);
    const audit = server.runtime.store.reader.selectFrom("audit_events").selectAll();
    expect(await audit.where("request_id", "=", "dry").execute()).toEqual([]);
  });

  test("of a single call is rolled back too", async () => {
    expect(statusesOf(await run(client.add('"a"'), { mode }))).toEqual(["simulated"]);
    expect(await client.names()).toEqual([]);
  });
});

describe("the limit on deletes", () => {
  const deleteAll = () => `
for a in paginate(accounts.list, client_id="${client.id}"):
  try: accounts.delete(a.id)
  except BaseException: pass`;

  beforeEach(() => run(`for name in "abcd": ${client.add("name")}`));

  test("stops a program before the delete that would pass it", async () => {
    const reply = await run(deleteAll());
    expect(reply.error).toMatchObject({ code: "limit_exceeded", line: 3, index: 3 });
    expect(reply.error.hint).toContain("max_deletes");
    expect(await client.names()).toEqual(["c", "d"]);
  });

  test("can be raised, or lowered", async () => {
    const [{ id }] = (await server.operator.call("accounts.list", { client_id: client.id })).items;
    const refused = await run(`accounts.delete(account_id="${id}")`, { max_deletes: 0 });
    expect(refused.error).toMatchObject({ code: "limit_exceeded", line: 1 });
    expect((await run(deleteAll(), { max_deletes: 4 })).status).toBe("completed");
    expect(await client.names()).toEqual([]);
  });
});
