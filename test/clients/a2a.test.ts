import { describe, expect, test } from "vitest";
import { postJson } from "../support/interfaces/programs.ts";
import { useServer } from "../support/server.ts";

const PUBLIC_URL = "https://mail.example";
const server = useServer({ publicUrl: PUBLIC_URL });

const post = (body, headers = {}) =>
  postJson(`${server.url}/rpc`, server.operator.token, body, { headers });

describe("the agent card", () => {
  const read = async (name) => (await fetch(`${server.url}/.well-known/${name}`)).json();

  test("is the same under both names, with URLs from the public URL", async () => {
    const card = await read("agent-card.json");
    expect(await read("agent.json")).toEqual(card);
    expect(JSON.stringify(card)).not.toContain(server.url);
    expect(card).toMatchObject({
      url: `${PUBLIC_URL}/rpc`,
      functions_url: `${PUBLIC_URL}/v1/functions`,
      authentication: { type: "bearer" },
      bootstrap: { start_with: "message/send", execute_url: `${PUBLIC_URL}/rpc` },
      supportedInterfaces: [{ protocolVersion: "1.0" }, { protocolVersion: "0.3" }],
      skills: [{ id: "functions.list" }, { id: "functions.explain" }, { id: "execute" }],
    });
  });
});

describe.each([
  {
    version: "0.3",
    method: "message/send",
    stream: "message/stream",
    getTask: "tasks/get",
    role: "user",
    part: (content) => ({ kind: Object.keys(content)[0], ...content }),
    messageIn: (result) => result,
    shape: { kind: "message", role: "agent", parts: [{ kind: "data" }] },
  },
  {
    version: "1.0",
    method: "SendMessage",
    stream: "SendStreamingMessage",
    getTask: "GetTask",
    role: "ROLE_USER",
    part: (content) => content,
    messageIn: (result) => result.message,
    shape: { role: "ROLE_AGENT", parts: [{ mediaType: "application/json" }] },
  },
])("A2A $version", ({ version, method, stream, getTask, role, part, messageIn, shape }) => {
  const rpc = (method, params) => ({ jsonrpc: "2.0", id: 1, method, params });
  const message = (content, contextId = undefined) => ({
    message: { messageId: "m", role, contextId, parts: [part(content)] },
  });
  const answerTo = async (body) => (await post(body, { "a2a-version": version })).json();
  const send = async (...given) =>
    messageIn((await answerTo(rpc(method, message(...given)))).result);
  const dataFor = async (...given) => (await send(...given)).parts[0].data;

  test("is answered in its own shape, with or without the version header", async () => {
    expect(await send({ text: "1" })).toMatchObject(shape);
    const { result } = await (await post(rpc(method, message({ text: "1" })))).json();
    expect(messageIn(result)).toMatchObject(shape);
  });

  test("the context that it is given keeps variables", async () => {
    const { contextId } = await send({ text: "n = 41" });
    expect((await dataFor({ text: "n + 1" }, contextId)).result.last_value).toBe(42);
    expect((await dataFor({ text: "n + 1" })).error.type).toBe("NameError");
  });

  test("several parts make one request, and none is dropped", async () => {
    const answerToParts = (...parts) =>
      answerTo(rpc(method, { message: { messageId: "m", role, parts: parts.map(part) } }));
    const code = 'clients.add(name="Only simulated")';
    for (const program of [{ text: code }, { data: { code } }]) {
      const { result } = await answerToParts(program, { data: { mode: "dry_run" } });
      expect(messageIn(result).parts[0].data.responses).toMatchObject([{ status: "simulated" }]);
    }
    const { error } = await answerToParts({ data: { code } }, { data: { code: "1" } });
    expect(error.message).toContain("Two data parts have the same key");
  });

  test("lists and explains functions", async () => {
    const found = await dataFor({ data: { skill: "functions.list", query: "accounts.get" } });
    expect(found.functions.map((fn) => fn.name)).toEqual(["accounts.get"]);
    const explained = await dataFor({ data: { skill: "functions.explain", name: "accounts.get" } });
    expect(explained.functions[0].route).toBe("GET /v1/public/accounts/{account_id}");
  });

  test("passes large integers and dollar signs on exactly", async () => {
    const response = await post(rpc(method, message({ text: '[2 ** 70, "$&"]' })));
    expect(await response.text()).toContain('"last_value":[1180591620717411303424,"$&"]');
  });

  test("says what is wrong with a request", async () => {
    expect((await dataFor({ data: {} })).error.message).toBe("code: is required");
    expect((await dataFor({ data: { skill: "fly" } })).error.code).toBe("invalid_argument");
    expect((await answerTo(rpc(method, {}))).error.code).toBe(-32602);
    expect((await answerTo(rpc("Dance", {}))).error.code).toBe(-32601);
    expect((await answerTo("{")).error.code).toBe(-32700);
  });

  test("has no tasks and no streams", async () => {
    expect((await answerTo(rpc(getTask, { id: "t" }))).error.code).toBe(-32001);
    expect((await answerTo(rpc(stream, message({ text: "1" })))).error.code).toBe(-32004);
  });
});

test("an unknown version is refused", async () => {
  const response = await post({ jsonrpc: "2.0", id: 1, method: "x" }, { "a2a-version": "2.0" });
  expect((await response.json()).error.code).toBe(-32009);
});

test("a token and a listed Origin are needed", async () => {
  expect((await postJson(`${server.url}/rpc`, "wrong", {})).status).toBe(401);
  expect((await post({}, { origin: "https://other.example" })).status).toBe(403);
});
