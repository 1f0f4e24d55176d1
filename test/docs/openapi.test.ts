import { Validator } from "@seriousme/openapi-schema-validator";
import { afterAll, expect, test } from "vitest";
import { z } from "zod";
import { routeOf } from "../../src/catalog/catalog.ts";
import { catalog } from "../../src/functions/index.ts";
import { ENDPOINTS } from "../../src/server/docs/endpoints.ts";
import { NamedSchemas } from "../../src/server/docs/named-schemas.ts";
import { startTestServer } from "../support/server.ts";
import { addTenant } from "../support/tenants.ts";

const server = await startTestServer({ publicUrl: "https://mail.example.com" });
afterAll(server.close);

const document = await (await fetch(`${server.url}/openapi.json`)).json();
const validator = new Validator();
const verdict = await validator.validate(structuredClone(document));
const resolved = validator.resolveRefs();

function operationAt(route, from = resolved) {
  const { method, path } = routeOf({ route });
  return from.paths[path][method.toLowerCase()];
}

function namesIn(operation, place) {
  return operation.parameters.filter((one) => one.in === place).map(({ name }) => name);
}

test("is valid OpenAPI 3.1 for the public address, and needs no token", () => {
  expect(verdict).toEqual({ valid: true });
  expect(validator.version).toBe("3.1");
  expect(document.servers).toEqual([{ url: "https://mail.example.com" }]);
});

test("gives each operation an id of its own", () => {
  const ids = Object.values(document.paths).flatMap((path) =>
    Object.values(path).map(({ operationId }) => operationId),
  );
  expect(new Set(ids).size).toBe(catalog.functions.length + ENDPOINTS.length);
});

test("places each argument of each function once, and a key on each write", () => {
  for (const fn of catalog.functions) {
    const operation = operationAt(fn.route);
    const body = operation.requestBody?.content["application/json"].schema.properties ?? {};
    const all = [
      ...namesIn(operation, "path"),
      ...namesIn(operation, "query"),
      ...Object.keys(body),
    ];
    expect(all.sort(), fn.name).toEqual(Object.keys(fn.input.shape).sort());
    expect(namesIn(operation, "path").sort()).toEqual(routeOf(fn).parameters.toSorted());
    expect(namesIn(operation, "header")).toEqual(fn.writes ? ["Idempotency-Key"] : []);
  }
});

test("names the shapes that functions share", () => {
  const { content } = operationAt("GET /v1/public/accounts", document).responses[200];
  expect(content["application/json"].schema).toEqual({ $ref: "#/components/schemas/AccountPage" });
  expect(document.components.schemas.AccountPage.properties.items.items).toEqual({
    $ref: "#/components/schemas/Account",
  });
});

test("a second shape with a title that is taken stays in place", () => {
  const schemas = new NamedSchemas();
  schemas.refer({ title: "Size", type: "integer" });
  expect(schemas.refer({ title: "Size", type: "string" })).toEqual({
    title: "Size",
    type: "string",
  });
});

test("imports take, and exports give, text/csv", () => {
  const importing = operationAt("POST /v1/public/accounts/import");
  expect(importing.requestBody.content).toHaveProperty(["text/csv"]);
  expect(namesIn(importing, "query")).toEqual(["on_error"]);
  const exporting = operationAt("GET /v1/public/accounts/export");
  expect(Object.keys(exporting.responses[200].content)).toEqual(["text/csv"]);
});

test.each(ENDPOINTS)(
  "$route is served, and asks for a token as described",
  async ({ route, open }) => {
    const { method, path } = routeOf({ route });
    // With an empty body, a login looks for a token.
    const body = method === "POST" ? '{"identifier": "ann@shop.example"}' : undefined;
    const headers = { "content-type": "application/json" };
    const response = await fetch(server.url + path, { method, headers, body });
    expect(response.status).not.toBe(404);
    expect(response.status === 401).toBe(!open);
    expect(operationAt(route).security).toEqual(open ? [] : undefined);
  },
);

test.each([
  ["GET /v1/public/accounts", "/v1/public/accounts", 200],
  ["GET /v1/public/accounts", "/v1/public/accounts?page=0", "4XX"],
  ["GET /v1/functions", "/v1/functions", 200],
  ["GET /v1/functions/{name}", "/v1/functions/accounts.update", 200],
  ["POST /v1/execute", "/v1/execute", 200, { code: "accounts.list()" }],
])("%s answers %s as its %s schema says", async (route, path, status, body) => {
  const { owner } = await addTenant(server);
  const response = await fetch(server.url + path, {
    method: routeOf({ route }).method,
    headers: { authorization: `Bearer ${owner.token}`, "content-type": "application/json" },
    body: JSON.stringify(body),
  });
  const [type] = response.headers.get("content-type").split(";");
  const { schema } = operationAt(route).responses[status].content[type];
  expect(z.fromJSONSchema(schema).safeParse(await response.json()).error).toBeUndefined();
});
