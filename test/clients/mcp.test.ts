import { once } from "node:events";
import { request } from "node:http";
import { text as readText } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import { mcpLegacyClient, mcpModernClient, mcpV1Client } from "../support/interfaces/mcp.ts";
import { fetchAs, postJson } from "../support/interfaces/programs.ts";
import { useServer } from "../support/server.ts";

const server = useServer({ allowedOrigins: ["https://agent.example"] });

const post = (body, headers = {}) =>
  postJson(`${server.url}/mcp`, server.operator.token, body, { headers });
const rpc = (method, params = {}, id = 1) => ({ jsonrpc: "2.0", id, method, params });
const execute = (values, id = 1) =>
  rpc("tools/call", { name: "hybridbox_execute", arguments: values }, id);
const answerTo = async (body, headers = {}) => (await post(body, headers)).json();
const replyIn = (answer) => JSON.parse(answer.result.content[0].text);

/** Unlike `fetch`, it adds no `Accept` and lets `Host` be set. */
async function rawPost(body, headers) {
  const authorization = `Bearer ${server.operator.token}`;
  const sending = request(`${server.url}/mcp`, {
    method: "POST",
    headers: { authorization, "content-type": "application/json", ...headers },
  });
  const [response] = await once(sending.end(JSON.stringify(body)), "response");
  return { ...response, headers: response.headers, text: await readText(response) };
}

describe("the transport", () => {
  describe.each([execute({ code: "1" }), rpc("tools/list")])("$method", (body) => {
    test.each([{}, { accept: "application/json" }, { accept: "*/*" }])(
      "with %j",
      async (accept) => {
        const { statusCode, headers, text } = await rawPost(body, accept);
        expect(statusCode).toBe(200);
        expect(headers["content-type"]).toContain("application/json");
        expect(JSON.parse(text)).toHaveProperty("result");
      },
    );

    test("is one event for a client that accepts only streams", async () => {
      const { headers, text } = await rawPost(body, { accept: "text/event-stream" });
      expect(headers["content-type"]).toContain("text/event-stream");
      expect(JSON.parse(/^event: message\ndata: (.*)\n\n$/.exec(text)[1])).toHaveProperty("result");
    });
  });

  test.each(["GET", "DELETE"])("%s is refused at once", async (method) => {
    const response = await fetch(`${server.url}/mcp`, { method, headers: { accept: "text/html" } });
    expect([response.status, response.headers.get("allow")]).toEqual([405, "POST"]);
  });

  test("a notification is accepted with no body", async () => {
    const response = await post({ jsonrpc: "2.0", method: "notifications/initialized" });
    expect([response.status, await response.text()]).toEqual([202, ""]);
  });

  test.each(["2025-03-26", "2025-06-18", "2025-11-25"])("initialize keeps %s", async (revision) => {
    const clientInfo = { name: "old", version: "1" };
    const params = { protocolVersion: revision, capabilities: {}, clientInfo };
    expect((await answerTo(rpc("initialize", params))).result.protocolVersion).toBe(revision);
  });

  test("a batch is answered in full", async () => {
    const answers = await answerTo([execute({ code: "1" }, 1), execute({ code: "2" }, 2)]);
    expect(answers.map((answer) => replyIn(answer).result.last_value)).toEqual([1, 2]);
  });

  test.each([
    ["broken JSON", "{", -32700],
    ["no body", "", -32600],
    ["a body that is not JSON-RPC", { hello: 1 }, -32600],
    ["an unknown method", rpc("resources/list"), -32601],
    ["an unknown tool", rpc("tools/call", { name: "nothing" }), -32602],
    ["arguments that are no object", execute("1"), -32602],
  ])("%s is a JSON-RPC error", async (_, body, code) => {
    expect((await answerTo(body)).error.code).toBe(code);
  });

  test("a missing token points to the resource's metadata", async () => {
    const response = await fetch(`${server.url}/mcp`, { method: "POST" });
    expect(response.status).toBe(401);
    expect(response.headers.get("www-authenticate")).toContain(
      `Bearer resource_metadata="${server.url}/.well-known/oauth-protected-resource`,
    );
  });

  test("callers that use the same id neither swap replies nor cancel each other", async () => {
    const slow = (n) => answerTo(execute({ code: `sum(range(500_000))\n${n}` }, 7));
    const answers = Promise.all([slow(1), slow(2), slow(3)]);
    await post({ jsonrpc: "2.0", method: "notifications/cancelled", params: { requestId: 7 } });
    const seen = (await answers).map((answer) => [answer.id, replyIn(answer).result.last_value]);
    expect(seen).toEqual([1, 2, 3].map((n) => [7, n]));
  });

  describe("in revision 2026-07-28", () => {
    const _meta = {
      "io.modelcontextprotocol/protocolVersion": "2026-07-28",
      "io.modelcontextprotocol/clientInfo": { name: "new", version: "1" },
      "io.modelcontextprotocol/clientCapabilities": {},
    };
    const version = { "mcp-protocol-version": "2026-07-28" };

    test("a call must name its tool in a header", async () => {
      const body = rpc("tools/call", { ...execute({ code: "1" }).params, _meta });
      const headers = { ...version, "mcp-method": "tools/call" };
      expect((await post(body, headers)).status).toBe(400);
      expect((await post(body, { ...headers, "mcp-name": "hybridbox_execute" })).status).toBe(200);
    });

    test("a subscription is refused rather than left silent", async () => {
      const body = rpc("subscriptions/listen", {
        notifications: { toolsListChanged: true },
        _meta,
      });
      const headers = { ...version, "mcp-method": "subscriptions/listen" };
      expect(await answerTo(body, headers)).toHaveProperty("error");
    });
  });
});

describe("the Origin check", () => {
  test.each(["https://other.example", "null", "http://localhost:1"])(
    "refuses %s",
    async (origin) => {
      expect((await post(rpc("ping"), { origin })).status).toBe(403);
    },
  );

  test("refuses a page whose name was rebound to this server", async () => {
    const host = `rebound.example:${new URL(server.url).port}`;
    expect((await rawPost(rpc("ping"), { host, origin: `http://${host}` })).statusCode).toBe(403);
  });

  test("allows the server's own origin and a listed one", async () => {
    for (const origin of [server.url, "https://agent.example"]) {
      const { status, headers } = await post(rpc("ping"), { origin });
      expect([status, headers.get("access-control-allow-origin")]).toEqual([200, origin]);
    }
  });

  test("answers a listed origin's preflight without a token", async () => {
    const headers = {
      origin: "https://agent.example",
      "access-control-request-headers": "authorization",
    };
    const response = await fetch(`${server.url}/mcp`, { method: "OPTIONS", headers });
    expect(response.status).toBe(204);
    expect(response.headers.get("access-control-allow-headers")).toBe("authorization");
  });
});

describe("the tools", () => {
  test("are described briefly, in plain schemas", async () => {
    const text = await (await post(rpc("tools/list"))).text();
    expect(Buffer.byteLength(text)).toBeLessThan(4000);
    expect(text).not.toMatch(/\$ref|anyOf|oneOf|allOf/);
    for (const { description, inputSchema } of JSON.parse(text).result.tools) {
      expect(description.length).toBeLessThan(2000);
      expect(inputSchema.type).toBe("object");
      for (const property of Object.values(inputSchema.properties)) {
        expect("items" in property).toBe(property.type === "array");
      }
    }
  });

  test("a failed program has everything in its text block", async () => {
    const answer = await answerTo(execute({ code: 'print("so far")\n1 / 0' }));
    expect(answer.result).toEqual({ content: [expect.anything()], isError: true });
    expect(replyIn(answer)).toMatchObject({
      status: "failed",
      result: { stdout: "so far\n" },
      error: { code: "runtime_error", type: "ZeroDivisionError", line: 2 },
    });
  });

  test("a misspelt argument is a result that the model can read", async () => {
    const answer = await answerTo(execute({ code: "1", sesion_id: "a" }));
    expect(answer.result.isError).toBe(true);
    expect(replyIn(answer).error).toMatchObject({ hint: "Did you mean session_id?" });
  });

  test.each([
    `import ${"m".repeat(50_000)}`,
    `class ${"E".repeat(50_000)}(Exception): pass\nraise ${"E".repeat(50_000)}("\\1" * 50_000)`,
    `def ${"f".repeat(50_000)}(): pass\nraise ValueError`,
  ])("long names in failure %# do not overfill the reply", async (code) => {
    const answer = await answerTo(execute({ code, session_id: "names" }));
    expect(Buffer.byteLength(answer.result.content[0].text)).toBeLessThanOrEqual(24_000);
    expect(replyIn(answer).error.line).toBeGreaterThan(0);
  });

  test("a long value is cut to valid JSON that gives its full length", async () => {
    const answer = await answerTo(
      execute({ code: '[{"n": i, "s": "m" * 40} for i in range(3000)]' }),
    );
    const size = Buffer.byteLength(answer.result.content[0].text);
    expect(size).toBeLessThanOrEqual(24_000);
    expect(size).toBeGreaterThan(23_000);
    const { result, truncated } = replyIn(answer);
    expect(result.last_value.at(-1)).toEqual({
      n: result.last_value.length - 1,
      s: "m".repeat(40),
    });
    expect(truncated.last_value.length).toBe(3000);
  });
});

describe.each([
  ["v1", mcpV1Client],
  ["v2 with initialize", mcpLegacyClient],
  ["v2 on 2026-07-28", mcpModernClient],
])("the official client, %s,", (name, open) => {
  async function once(use) {
    const client = open(server.url, server.operator.token);
    return use(client).finally(client.close);
  }

  test("finds the tools and the functions", () =>
    once(async ({ connected, tool }) => {
      const { tools } = await (await connected()).listTools();
      expect(tools.map((each) => each.name)).toEqual([
        "hybridbox_execute",
        "hybridbox_functions_list",
        "hybridbox_functions_explain",
      ]);
      const all = await tool("hybridbox_functions_list", {});
      const overRest = await fetchAs(server.operator.token)(`${server.url}/v1/functions`);
      expect(all).toEqual(await overRest.json());
      const { functions } = await tool("hybridbox_functions_explain", { names: ["accounts.get"] });
      expect(functions[0].signature).toBe("accounts.get(account_id: str) -> Account");
    }));

  test("finds its variables on a new connection", async () => {
    await once(({ execute }) => execute({ code: "n = 41", session_id: name }));
    const reply = await once(({ execute }) => execute({ code: "n + 1", session_id: name }));
    expect(reply.result.last_value).toBe(42);
  });
});
