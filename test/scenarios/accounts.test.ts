import { randomUUID } from "node:crypto";
import { afterAll, describe, expect, test } from "vitest";
import { INTERFACES } from "../support/interfaces/index.ts";
import { useServer } from "../support/server.ts";
import { addAgent, addTenant, refusalOf } from "../support/tenants.ts";

const server = useServer();
const ACCOUNT_KEYS = ["client", "created_at", "id", "name", "status", "updated_at"];

describe.each(Object.entries(INTERFACES))("through %s", (_, connect) => {
  const opened = [];
  afterAll(() => Promise.all(opened.map((client) => client.close?.())));

  async function as({ token }) {
    const client = await connect(server.url, token);
    opened.push(client);
    return (name, values = {}) => client.call(name, values);
  }

  test("an account is added, read, changed and deleted", async () => {
    const call = await as(server.operator);
    const client = await call("clients.add", { name: "Zoë & Co" });
    const added = await call("accounts.add", { client_id: client.id, name: 'The "EU" desk 😀' });
    expect(Object.keys(added)).toEqual(ACCOUNT_KEYS);
    expect(added).toMatchObject({
      client: { id: client.id, name: "Zoë & Co" },
      name: 'The "EU" desk 😀',
      status: "active",
    });
    expect(await call("accounts.get", { account_id: added.id.toUpperCase() })).toEqual(added);

    const changed = await call("accounts.update", { account_id: added.id, status: "closed" });
    expect(changed).toMatchObject({ name: added.name, status: "closed" });
    expect(await call("accounts.delete", { account_id: added.id })).toEqual({});
    expect((await refusalOf(call("accounts.get", { account_id: added.id }))).code).toBe(
      "not_found",
    );
  });

  test("a scoped token pages and filters only what it may see", async () => {
    const { client, account } = await addTenant(server);
    const other = await addTenant(server, "Other");
    const csv = `client,name,status\n${client.id},B,suspended\n${client.id},C,active`;
    await server.operator.call("accounts.import_csv", { csv });
    const onClient = { capability_key: "account.view", resource_type: "client" };
    const call = await as(await addAgent(server, account.id, [onClient]));

    const second = await call("accounts.list", { page: 2, page_size: 2 });
    expect(second).toMatchObject({ items: [{ name: "C" }], page: 2, page_size: 2, total: 3 });
    const suspended = await call("accounts.list", { status: "SUSPENDED" });
    expect(suspended).toMatchObject({ items: [{ name: "B" }], page: 1, page_size: 25, total: 1 });
    const hidden = await call("accounts.list", { client_id: other.client.id });
    expect(hidden).toEqual({ items: [], page: 1, page_size: 25, total: 0 });
  });

  test("each refusal has its code", async () => {
    const { account } = await addTenant(server);
    const call = await as(await addAgent(server, account.id, ["account.view"]));
    const codeOf = async (name, values) => (await refusalOf(call(name, values))).code;

    expect(await codeOf("accounts.get", { account_id: randomUUID() })).toBe("not_found");
    expect(await codeOf("accounts.get", { account_id: "nope" })).toBe("invalid_argument");
    expect(await codeOf("accounts.list", { page: 0 })).toBe("invalid_argument");
    expect(await codeOf("accounts.delete", { account_id: account.id })).toBe("permission_denied");
  });

  test("an owner makes an agent, lets it read, and takes that back", async () => {
    const { account, owner } = await addTenant(server);
    const call = await as(owner);
    const account_id = account.id;
    const agent = await call("auth.service_accounts.create", { account_id, name: "Reader" });
    const { id: authorization_id } = await call("auth.authorizations.grant", {
      account_id,
      grant_kind: "capability",
      subject_type: "service_account",
      subject_id: agent.id,
      capability_key: "account.view",
    });

    const asAgent = await as(agent);
    expect((await asAgent("accounts.list")).items).toEqual([account]);
    await call("auth.authorizations.revoke", { account_id, authorization_id });
    expect((await asAgent("accounts.list")).total).toBe(0);
  });

  test("an export imports back unchanged", async () => {
    const { account, owner } = await addTenant(server, "=1+1");
    const call = await as(owner);
    const { csv } = await call("accounts.export_csv");
    expect(csv).toBe(`client,name,status,id\r\n'=1+1,'=1+1,active,${account.id}\r\n`);
    const result = await call("accounts.import_csv", { csv });
    expect(result).toEqual({ created: 0, updated: 0, unchanged: 1, failed: [] });
  });
});
