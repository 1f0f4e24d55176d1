import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { findCaller } from "../../src/access/caller.ts";
import { hashSecret } from "../../src/access/tokens.ts";
import { walk } from "../../src/catalog/walk.ts";
import { useServer } from "../support/server.ts";
import { addAgent, addTenant, refusalOf } from "../support/tenants.ts";

const server = useServer();
const clientOwner = { grant_kind: "account_owner", resource_type: "client" };

test("the two published functions are explained as published", async () => {
  const headers = { authorization: `Bearer ${server.operator.token}` };
  const explain = async (name) =>
    (await fetch(`${server.url}/v1/functions/${name}`, { headers })).json();
  const facts = {
    permission: "account.view",
    auth_required: true,
    execution_mode: "sync",
    capability: "account.view",
    resource_type: "account",
    resource_id_field: "account_id",
  };

  const get = await explain("accounts.get");
  expect(get).toMatchObject({
    ...facts,
    signature: "accounts.get(account_id: str) -> Account",
    route: "GET /v1/public/accounts/{account_id}",
  });
  expect(get.returns[0]).toMatchObject({ name: "client", type: '{"id": str, "name": str}' });

  const list = await explain("accounts.list");
  expect(list).toMatchObject({
    ...facts,
    signature:
      "accounts.list(client_id?: str | null, page?: int, page_size?: int, status?: str | null) -> Page[Account]",
    route: "GET /v1/public/accounts",
  });
  expect(list.returns.map(({ name, type }) => `${name}: ${type}`)).toEqual([
    'items: [{"client": {"id": str, "name": str}, "created_at": str, "id": str, "name": str, "status": str, "updated_at": str}]',
    "page: int",
    "page_size: int",
    "total: int",
  ]);
});

test("a page past the end is empty and keeps the total", async () => {
  const { owner } = await addTenant(server);
  for (const page of [2, 123, Number.MAX_SAFE_INTEGER]) {
    const result = await owner.call("accounts.list", { page, page_size: 1000 });
    expect(result).toEqual({ items: [], page, page_size: 1000, total: 1 });
  }
});

test("search ignores case, and takes % and _ as plain text", async () => {
  const { client, account } = await addTenant(server, "Straße");
  await server.operator.call("accounts.add", { client_id: client.id, name: "100% ÉCLAIR" });
  const agent = await addAgent(server, account.id, [clientOwner]);
  const found = async (query) =>
    (await agent.call("accounts.search", { query })).items.map(({ name }) => name);

  expect(await found("éclair")).toEqual(["100% ÉCLAIR"]);
  expect(await found("%")).toEqual(["100% ÉCLAIR"]);
  expect(await found("_")).toEqual([]);
  expect(await found("STRASSE")).toEqual(["Straße", "100% ÉCLAIR"]);
});

test("adding an account or changing its status takes a grant on the client", async () => {
  const { client, account, owner } = await addTenant(server);
  const agency = await addAgent(server, account.id, [clientOwner]);
  const another = { client_id: client.id, name: "Another" };
  const suspend = { account_id: account.id, status: "suspended" };

  expect((await refusalOf(owner.call("accounts.add", another))).code).toBe("not_found");
  expect((await refusalOf(owner.call("accounts.update", suspend))).code).toBe("permission_denied");
  expect((await agency.call("accounts.add", another)).name).toBe("Another");
  expect((await agency.call("accounts.update", suspend)).status).toBe("suspended");
});

test("a suspended account is read-only to its members, who can still revoke", async () => {
  const { account, owner } = await addTenant(server);
  const account_id = account.id;
  const agency = await addAgent(server, account_id, [clientOwner]);
  const agent = await addAgent(server, account_id);
  await server.operator.call("accounts.update", { account_id, status: "suspended" });

  expect((await owner.call("accounts.get", { account_id })).status).toBe("suspended");
  const refusal = await refusalOf(owner.call("accounts.update", { account_id, name: "New" }));
  expect(refusal.code).toBe("permission_denied");
  expect(refusal.message).toMatch(/suspended/);
  await owner.call("auth.service_accounts.revoke", { account_id, service_account_id: agent.id });
  expect((await agency.call("accounts.update", { account_id, name: "New" })).name).toBe("New");
});

test("only the operator chooses an id, and never one in use", async () => {
  const { client, account } = await addTenant(server);
  const agency = await addAgent(server, account.id, [clientOwner]);
  const chosen = { client_id: client.id, name: "Chosen", id: randomUUID() };

  expect((await refusalOf(agency.call("accounts.add", chosen))).code).toBe("permission_denied");
  expect((await server.operator.call("accounts.add", chosen)).id).toBe(chosen.id);
  expect((await refusalOf(server.operator.call("accounts.add", chosen))).code).toBe("conflict");
});

test("an account that shares its id with a client shares none of its grants", async () => {
  const { client, account } = await addTenant(server, "Twin");
  const other = await addTenant(server, "Other");
  const twin = { client_id: other.client.id, name: "Twin", id: client.id };
  await server.operator.call("accounts.add", twin);

  const ofAccount = await addAgent(server, twin.id, [{ grant_kind: "account_owner" }]);
  expect((await ofAccount.call("accounts.list")).items.map(({ id }) => id)).toEqual([twin.id]);
  expect((await ofAccount.call("clients.list")).total).toBe(0);
  const sibling = await refusalOf(ofAccount.call("accounts.get", { account_id: account.id }));
  expect(sibling.code).toBe("not_found");
  const wider = { account_id: twin.id, ...ofAccount.subject, ...clientOwner };
  const raise = await refusalOf(ofAccount.call("auth.authorizations.grant", wider));
  expect(raise.code).toBe("permission_denied");

  const ofClient = await addAgent(server, account.id, [clientOwner]);
  expect((await ofClient.call("accounts.list")).items).toEqual([account]);
});

test("deleting is refused while something is held, and says what", async () => {
  const { client, account, owner } = await addTenant(server);
  const account_id = account.id;
  const agency = await addAgent(server, account_id, [clientOwner]);

  const ofClient = await refusalOf(
    server.operator.call("clients.delete", { client_id: client.id }),
  );
  expect(ofClient).toMatchObject({
    code: "conflict",
    message: "The client still holds 1 account.",
  });
  expect((await refusalOf(owner.call("accounts.delete", { account_id }))).code).toBe("conflict");

  const revoke = { account_id, service_account_id: agency.id };
  await server.operator.call("auth.service_accounts.revoke", revoke);
  await owner.call("accounts.delete", { account_id });
  expect((await refusalOf(owner.call("auth.whoami"))).code).toBe("unauthenticated");
});

test("a caller who sees thousands of accounts gets each once, in order", async () => {
  const { client, account } = await addTenant(server, "Large");
  const names = Array.from({ length: 2500 }, (_, index) => `Account ${index}`);
  const csv = ["client,name", ...names.map((name) => `${client.id},${name}`)].join("\n");
  await server.operator.call("accounts.import_csv", { csv });
  const agent = await addAgent(server, account.id, [clientOwner]);

  const caller = await findCaller(server.runtime.store.reader, hashSecret(agent.token));
  const fn = server.runtime.catalog.get("accounts.list");
  const seen = [];
  for await (const items of walk(server.runtime, { fn, arguments: {}, caller })) {
    seen.push(...items.map(({ name }) => name));
  }
  expect(seen).toEqual(["Large", ...names]);
  expect((await agent.call("accounts.list")).total).toBe(2501);
});
