import { describe, expect, test } from "vitest";
import { postJson } from "../support/interfaces/programs.ts";
import { useServer } from "../support/server.ts";

// The requests of Hybridbox's published "Accounts" page, and the replies shown beside them.

const server = useServer({ demo: true });

const ID = "3c90c3cc-0d44-4b50-8888-8dd25736052a";
const text = expect.any(String);
const account = {
  client: { id: text, name: text },
  created_at: text,
  id: ID,
  name: text,
  status: text,
  updated_at: text,
};

const EXAMPLES = [
  { name: "accounts.get", code: `accounts.get(account_id="${ID}")`, result: account },
  {
    name: "accounts.list",
    code: `accounts.list(client_id="${ID}", page=123, page_size=123, status="<string>")`,
    result: { items: [], page: 123, page_size: 123, total: 0 },
  },
];

async function post(path, body) {
  const response = await postJson(server.url + path, server.operator.token, body);
  expect(response.status).toBe(200);
  return response.json();
}

describe.each(EXAMPLES)("$name", ({ name, code, result }) => {
  const request = { request_id: "example", session_id: "session_123", code };
  const reply = {
    request_id: "example",
    status: "completed",
    result: { last_value: result },
    responses: [{ index: 0, function: name, status: "completed", result }],
    complexity_score: 1,
  };

  test("as the bare A2A request", async () => {
    expect(await post("/v1/execute", request)).toStrictEqual(reply);
  });

  test("as the data part of an A2A message", async () => {
    const parts = [{ kind: "data", data: request }];
    const params = { message: { kind: "message", messageId: "1", role: "user", parts } };
    const answer = await post("/rpc", { jsonrpc: "2.0", id: 1, method: "message/send", params });
    expect(answer.result.parts).toStrictEqual([{ kind: "data", data: reply }]);
  });

  test("as the MCP request", async () => {
    const params = { name: "hybridbox_execute", arguments: { code } };
    const answer = await post("/mcp", {
      jsonrpc: "2.0",
      id: "example",
      method: "tools/call",
      params,
    });
    expect(answer).toStrictEqual({
      jsonrpc: "2.0",
      id: "example",
      result: { content: [{ type: "text", text }], isError: false },
    });
    expect(JSON.parse(answer.result.content[0].text)).toStrictEqual(reply);
  });
});
