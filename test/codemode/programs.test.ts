import { beforeAll, describe, expect, test } from "vitest";
import { mcpV1Client } from "../support/interfaces/mcp.ts";
import { runner, scratchClient, statusesOf } from "../support/programs.ts";
import { useServer } from "../support/server.ts";
import { addAgent, addTenant, refusalOf } from "../support/tenants.ts";

const server = useServer();
let run: ReturnType<typeof runner>;
let account: { id: string };
let get: string;

beforeAll(async () => {
  run = runner(server);
  ({ account } = await addTenant(server));
  get = `accounts.get("${account.id}")`;
});

describe("the language", () => {
  test.each([
    ['for d in [1]:\n  if d == 2: break\nelse: r = "none"\nr', "none"],
    ["r = []\nfor i in [1, 2]:\n  try: continue\n  except Exception: r.append(i)\nr", []],
    ['seen = []\nany(seen.append(u) or u == "a" for u in "abc")\nseen', ["a"]],
    ["[1] < [2]", true],
    ["def depth(n): return n and 1 + depth(n - 1)\ndepth(990)", 990],
    ['"\\ud800\\t\\n😀" * 100_000', "\ud800\t\n😀".repeat(100_000)],
  ])("%j", async (code, value) => {
    expect((await run(code)).result.last_value).toEqual(value);
  });

  test.each([
    ['1 < "a"', "TypeError"],
    ["def f(): return [f() for _ in [1]]\nf()", "RecursionError"],
  ])("%j raises %s", async (code, type) => {
    expect((await run(code)).error).toMatchObject({ code: "runtime_error", type });
  });
});

describe("the check before running", () => {
  test.each([
    ['accounts.list(state="active")', "status"],
    ["accounts.fetch_all()", "accounts.list"],
    ["x = = 1", "syntax_error"],
  ])("stops the write before %j", async (slip, advice) => {
    const client = await scratchClient(server);
    const { error, responses } = await run(`${client.add('"a"')}\n${slip}`);
    expect(error.line).toBe(2);
    expect(JSON.stringify(error)).toContain(advice);
    expect([responses, await client.names()]).toEqual([[], []]);
  });
});

describe("the reply", () => {
  test("lists every call of a program that ends in a block, and gives the last result", async () => {
    const reply = await run(`for i in range(2):\n  a = ${get}`);
    expect(Object.keys(reply).join()).toBe("request_id,status,result,responses,complexity_score");
    expect(reply.result).toEqual({ last_value: account });
    expect(reply.responses.map((entry) => entry.result)).toEqual([account, account]);
  });

  test("gives the count of 500 reads, not their records", async () => {
    expect(await run(`len([${get} for i in range(500)])`, { request_id: "r" })).toEqual({
      request_id: "r",
      status: "completed",
      result: { last_value: 500 },
      responses: [],
      complexity_score: 500,
      call_counts: { "accounts.get": 500 },
    });
  });

  test("stays brief when such a program fails", async () => {
    const reply = await run(`len([${get} for i in range(5)]) / 0`);
    expect([reply.responses, reply.call_counts]).toEqual([[], { "accounts.get": 5 }]);
  });

  test("is brief for a program that prints, with ids and secrets alone", async () => {
    const reply = await run(`auth.service_accounts.create("${account.id}", "bot")\nprint(1)`);
    expect(reply.result.stdout).toBe("1\n");
    expect(Object.keys(reply.responses[0].result).sort()).toEqual(["id", "token"]);
  });

  test("follows `responses` when it is given", async () => {
    expect((await run(`${get}.name`, { responses: "all" })).responses).toHaveLength(1);
    expect((await run(get, { responses: "brief" })).responses).toEqual([]);
  });

  test("drops echoed results before the value when they pass its limit", async () => {
    const mcp = mcpV1Client(server.url, server.operator.token);
    const reply = await mcp.execute({ code: `for i in range(200): ${get}` }).finally(mcp.close);
    expect(reply.result.last_value).toEqual(account);
    expect(reply.responses).toHaveLength(200);
    expect(reply.truncated.results).toEqual({
      calls: 200,
      bytes: 200 * JSON.stringify(account).length,
    });
  });

  test("is cut at 8 MB", async () => {
    const { result, truncated } = await run('["x" * 1000] * 20_000');
    expect(JSON.stringify(result).length).toBeLessThan(8_000_000);
    expect(truncated.last_value).toEqual({ bytes: 20_060_001, length: 20_000 });
  });

  test.each([
    [{}, "code"],
    [{ code: "1", mode: "careful" }, "mode"],
    [{ code: "1", max_deletes: 1001 }, "max_deletes"],
    [{ code: "1", session_id: "a\0" }, "session_id"],
  ])("is a refusal for %j", async ({ code, ...options }, field) => {
    expect(await refusalOf(run(code, options))).toMatchObject({ status: 422, errors: [{ field }] });
  });
});

describe("calls", () => {
  test("are refused as over REST, however the function was reached", async () => {
    const viewer = await addAgent(server, account.id, ["account.view"]);
    const { code, message } = await refusalOf(
      viewer.call("accounts.delete", { account_id: account.id }),
    );
    const { error } = await runner(server, viewer.token)(`f = accounts.delete\nf("${account.id}")`);
    expect(error).toMatchObject({
      code,
      message,
      type: "PermissionDeniedError",
      line: 2,
      index: 0,
    });
  });

  test("stop working in the middle of a program whose token is revoked", async () => {
    const agent = await addAgent(server, account.id, [{ grant_kind: "account_owner" }]);
    const revoke = `auth.service_accounts.revoke("${account.id}", "${agent.id}")`;
    const reply = await runner(server, agent.token)(`${revoke}\n${get}`);
    expect([statusesOf(reply), reply.error.code]).toEqual([
      ["completed", "failed"],
      "unauthenticated",
    ]);
  });

  test("can list and explain functions", async () => {
    const code = 'functions.explain(functions.list("accounts.get").functions[0].name).permission';
    expect((await run(code)).result.last_value).toBe("account.view");
  });
});

describe("a client with more accounts than a page holds", () => {
  let id: string;
  beforeAll(async () => {
    const rows = Array.from({ length: 2100 }, (_, n) => `Many,Account ${n}`);
    await server.operator.call("accounts.import_csv", { csv: ["client,name", ...rows].join("\n") });
    id = (await run('[c.id for c in paginate(clients.list) if c.name == "Many"][0]')).result
      .last_value;
  });

  test("paginate gives each of them once", async () => {
    const code = `rows = paginate(accounts.list, client_id="${id}")\n[len(rows), len({a.id for a in rows})]`;
    expect((await run(code)).result.last_value).toEqual([2100, 2100]);
  });

  test("an export is whole inside a program, and refused rather than cut in a reply", async () => {
    const mcp = mcpV1Client(server.url, server.operator.token);
    const counted = await mcp.execute({ code: 'accounts.export_csv().csv.count("Many,")' });
    const returned = await mcp.execute({ code: "accounts.export_csv()" }).finally(mcp.close);
    expect(counted.result.last_value).toBe(2100);
    expect([returned.error.code, returned.result.last_value]).toEqual(["too_large", null]);
  });

  test("an export that would fit alone, but not with the rest of its reply, is refused too", async () => {
    const { account } = await addTenant(server);
    const here = { account_id: account.id };
    const rows = Array.from({ length: 1000 }, (_, n) => `user${1000 + n}@e.test`);
    await server.operator.call("domains.add", { ...here, domain: "e.test" });
    await server.operator.call("mailboxes.import_csv", {
      ...here,
      csv: `email\n${rows.join("\n")}`,
    });
    const code = `mailboxes.export_csv("${account.id}")`;

    const mcp = mcpV1Client(server.url, server.operator.token);
    const alone = await mcp.execute({ code });
    const crowded = await mcp.execute({ code: `print("x" * 3000)\n${code}` }).finally(mcp.close);
    expect(alone.result.last_value.csv.match(/@e\.test/g)).toHaveLength(1000);
    expect([crowded.error.code, crowded.result.last_value]).toEqual(["too_large", null]);
  });
});
