import { randomUUID } from "node:crypto";
import { describe, expect, test } from "vitest";
import { dump } from "../support/database.ts";
import { useServer } from "../support/server.ts";
import { addTenant, refusalOf } from "../support/tenants.ts";

const server = useServer();

function send(request, body, headers = {}, to = server) {
  const [method, path] = request.split(" ");
  const authorization = `Bearer ${to.operator.token}`;
  return fetch(`${to.url}/v1/public${path}`, {
    method,
    body,
    headers: { authorization, "content-type": "application/json", ...headers },
  });
}

describe("bad input gets its problem and changes nothing", () => {
  const deep = `{"name":${"[".repeat(50_000)}${"]".repeat(50_000)}}`;
  const csv = { "content-type": "text/csv" };

  test.each([
    ["broken JSON", ["POST /clients", '{"name":'], 400, /not valid JSON/],
    ["bytes that are no text", ["POST /clients", Buffer.from([0x22, 0xff, 0x22])], 400, /JSON/],
    ["a list for a body", ["POST /clients", "[]"], 422, /JSON object/],
    ["no body", ["POST /clients"], 422, /name: is required/],
    ["a bad UUID", ["GET /accounts/nope"], 422, /account_id: must be a UUID/],
    ["page 0", ["GET /accounts?page=0"], 422, /page: must be 1 or more/],
    ["a fraction", ["GET /accounts?page=1.5"], 422, /page: must be/],
    ["a huge page", [`GET /accounts?page=${"9".repeat(30)}`], 422, /page/],
    ["a huge page size", ["GET /accounts?page_size=1001"], 422, /at most 1000/],
    ["a repeated argument", ["GET /accounts?status=a&status=b"], 422, /status: must be text/],
    ["NUL in a body", ["POST /clients", '{"name":"a\\u0000b"}'], 422, /NUL/],
    ["NUL in a query", ["GET /accounts?status=a%00"], 422, /NUL/],
    ["half a surrogate pair", ["POST /clients", '{"name":"\\ud800"}'], 422, /valid Unicode/],
    ["a line break in a name", ["POST /clients", '{"name":"a\\nb"}'], 422, /one line/],
    ["a prototype key", ["POST /clients", '{"name":"a","__proto__":{}}'], 422, /unknown argument/],
    ["deep nesting", ["POST /clients", deep], 422, /nested/],
    ["two values", ["POST /clients?name=a", '{"name":"b"}'], 422, /given twice/],
    ["a broken escape", ["GET /accounts/%zz"], 400, /not a valid url/],
    ["an oversize body", ["POST /clients", `"${"a".repeat(1_100_000)}"`], 413, /1048576 bytes/],
    ["a form", ["POST /clients", "name=a", { "content-type": "text/plain" }], 415, /Content-Type/],
    ["a Latin-1 file", ["POST /accounts/import", Buffer.from("é,", "latin1"), csv], 422, /UTF-8/],
    ["no such route", ["GET /nothing"], 404, /No GET route/],
    ["no token", ["GET /accounts", undefined, { authorization: "" }], 401, /no bearer token/],
    ["a wrong token", ["GET /accounts", undefined, { authorization: "Bearer x" }], 401, /unknown/],
  ])("%s", async (_, request, status, detail) => {
    const { clients } = await dump(server);
    const response = await send(...request);
    expect(response.headers.get("content-type")).toMatch(/^application\/problem\+json/);
    const problem = await response.json();
    expect([response.status, problem.status]).toEqual([status, status]);
    expect(problem.detail).toMatch(detail);
    expect(Object.keys(problem)).toEqual(expect.arrayContaining(["title", "code", "request_id"]));
    expect((await dump(server)).clients).toEqual(clients);
  });
});

test("an unknown argument suggests the nearest name", async () => {
  const refusal = await refusalOf(server.operator.call("accounts.list", { state: "active" }));
  expect(refusal).toMatchObject({ code: "invalid_argument", hint: "Did you mean status?" });
});

test("two swapped letters in a short name are near enough", async () => {
  const refusal = await refusalOf(server.operator.call("accounts.list", { pgae: 1 }));
  expect(refusal.hint).toBe("Did you mean page?");
});

test("a time past the year 9999 is refused, and never read as long ago", async () => {
  const refusal = await refusalOf(
    server.operator.call("audit.list", { since: "9999-12-31T23:59:59-23:00" }),
  );
  expect(refusal.code).toBe("invalid_argument");
});

test("a group shows attributes only while it has some", async () => {
  const { account, owner } = await addTenant(server);
  const group = await owner.call("auth.groups.create", { account_id: account.id, name: "Staff" });
  expect(Object.keys(group)).toEqual(["id", "account_id", "name", "description"]);
  const attributes = { team: "sales" };
  const values = { account_id: account.id, group_id: group.id, attributes };
  expect(await owner.call("auth.groups.update", values)).toEqual({ ...group, attributes });
});

test("null is an argument not given", async () => {
  const { account } = await addTenant(server);
  const values = { account_id: account.id, name: null, status: null };
  expect(await server.operator.call("accounts.update", values)).toEqual(account);
});

test("an import takes the file as its body", async () => {
  const file = `client,name\n${randomUUID()}x,A\n,`;
  const response = await send("POST /accounts/import?on_error=skip", file, {
    "content-type": "text/csv; charset=utf-8",
  });
  expect((await response.json()).created).toBe(1);
});

describe("Idempotency-Key", () => {
  test("concurrent repeats write once and get the same reply", async () => {
    const name = randomUUID();
    const add = () => server.operator.call("clients.add", { name }, { "idempotency-key": name });
    const [first, ...repeats] = await Promise.all([add(), add(), add(), add()]);
    expect(repeats).toEqual([first, first, first]);
    expect((await server.operator.call("clients.list", { search: name })).total).toBe(1);
  });

  test("it is private to a credential, conflicts on reuse, and withholds secrets", async () => {
    const { account, owner } = await addTenant(server);
    const create = (caller, name) =>
      caller.call(
        "auth.service_accounts.create",
        { account_id: account.id, name },
        { "idempotency-key": "k" },
      );

    const { token, ...first } = await create(owner, "A");
    expect(await create(owner, "A")).toEqual({ ...first, secrets_withheld: true });
    expect((await refusalOf(create(owner, "B"))).code).toBe("conflict");
    expect((await create(server.operator, "A")).id).not.toBe(first.id);
    expect(JSON.stringify([await dump(server), server.logs])).not.toContain(token);
  });

  test("a refused request leaves its key free", async () => {
    const values = { client_id: randomUUID(), name: "A" };
    const add = () => server.operator.call("accounts.add", values, { "idempotency-key": "free" });
    expect((await refusalOf(add())).code).toBe("not_found");
    await server.operator.call("clients.add", { name: "Late", id: values.client_id });
    expect((await add()).name).toBe("A");
  });
});

describe("the rate limit", () => {
  const limited = useServer({ rateLimit: 8 });

  test("refuses one caller with Retry-After, and serves the others and the probes", async () => {
    const { owner } = await addTenant(limited);
    const responses = [];
    for (let i = 0; i < 5; i++) responses.push(await send("GET /accounts", undefined, {}, limited));

    expect(responses.map(({ status }) => status)).toEqual([200, 200, 200, 200, 429]);
    expect(Number(responses[4].headers.get("retry-after"))).toBeGreaterThan(0);
    expect((await owner.call("accounts.list")).total).toBe(1);
    expect((await fetch(`${limited.url}/healthz`)).status).toBe(200);
    expect((await fetch(`${limited.url}/readyz`)).status).toBe(200);
  });
});
