import { describe, expect, test } from "vitest";
import { runner, scratchClient, statusesOf } from "../support/programs.ts";
import { useServer } from "../support/server.ts";

function expectLimit(reply, limit) {
  expect(reply.error).toMatchObject({
    code: "limit_exceeded",
    message: expect.stringContaining(limit),
  });
}

describe.concurrent("time", () => {
  const server = useServer({ limits: { runSeconds: 2, transactionSeconds: 0.2 } });

  test.each([
    "while True:\n  try: pass\n  except BaseException: pass",
    'import re\nre.match("(a+)+$", "a" * 60 + "b")',
  ])("ends %j, keeping its writes and what it printed", async (endless) => {
    const client = await scratchClient(server);
    const reply = await runner(server)(`${client.add('"a"')}\nprint("so far")\n${endless}`);
    expectLimit(reply, "time (2 s)");
    expect([statusesOf(reply), reply.result.stdout]).toEqual([["completed"], "so far\n"]);
    expect(await client.names()).toEqual(["a"]);
  });

  test("is shorter once a transaction is held, which is then rolled back", async () => {
    const client = await scratchClient(server);
    const reply = await runner(server)(`${client.add('"a"')}\nwhile True: pass`, {
      mode: "atomic",
    });
    expectLimit(reply, "time in a transaction");
    expect([statusesOf(reply), await client.names()]).toEqual([["rolled_back"], []]);
  });

  test("leaves a true record of a program that it ends in the middle of writing", async () => {
    const client = await scratchClient(server);
    const reply = await runner(server)(
      `for n in range(10_000): ${client.add("str(n)")}; sum(range(100_000))`,
    );
    expectLimit(reply, "time");
    const { total } = await server.operator.call("accounts.list", { client_id: client.id });
    expect(reply.responses).toHaveLength(total);
  });
});

describe("size", () => {
  const server = useServer({ limits: { memoryBytes: 64 * 1024 * 1024, calls: 100 } });

  test.each([
    ["7 ** (9 ** 9)", "memory"],
    ["x = [1]\nwhile True: x = x + x", "memory"],
    ["x = []\nwhile True: x.append([len(x)] * 100)", "memory"],
    ['while True:\n  try: accounts.get("x")\n  except: pass', "catalog calls (100)"],
    ['accounts.search("x" * 21 * 2 ** 20)', "arguments"],
    [`#${"x".repeat(200 * 1024)}`, "source (200 KB)"],
    [`${"[".repeat(6000)}${"]".repeat(6000)}`, "100"],
  ])("case %# passes its limit, and the next program runs", async (code, limit) => {
    expectLimit(await runner(server)(code), limit);
    expect((await runner(server)("1 + 1")).result.last_value).toBe(2);
  });

  test.each(['while True: print("é" * 1000)', 'print("é" * 5_000_000)'])(
    "%j keeps 1 MB",
    async (code) => {
      const reply = await runner(server)(code);
      expectLimit(reply, "printed text (1 MB)");
      expect(1024 * 1024 - Buffer.byteLength(reply.result.stdout)).toBeOneOf([0, 1]);
    },
  );
});
