import { expect, test, vi } from "vitest";
import { useServer } from "../support/server.ts";
import { addAgent, addTenant } from "../support/tenants.ts";
import { codeOf } from "./setting.ts";

const server = useServer();

test("a new service account holds nothing", async () => {
  const { account } = await addTenant(server);
  const agent = await addAgent(server, account.id);
  expect(await agent.call("auth.whoami")).toMatchObject({ is_operator: false, grants: [] });
  expect((await agent.call("accounts.list")).total).toBe(0);
  expect(await codeOf(agent.call("accounts.get", { account_id: account.id }))).toBe("not_found");
});

test("rotating ends the old token and keeps the grants; revoking ends both", async () => {
  const { account, owner } = await addTenant(server);
  const agent = await addAgent(server, account.id, ["account.view"]);
  const one = { account_id: account.id, service_account_id: agent.id };

  const rotated = await owner.call("auth.service_accounts.rotate", one);
  expect(rotated.token).toMatch(new RegExp(`^${rotated.token_prefix}.*${rotated.token_last4}$`));
  expect(await codeOf(agent.call("auth.whoami"))).toBe("unauthenticated");
  expect((await server.as(rotated.token).call("accounts.list")).total).toBe(1);

  await owner.call("auth.service_accounts.revoke", one);
  expect(await codeOf(server.as(rotated.token).call("auth.whoami"))).toBe("unauthenticated");
  expect(await codeOf(owner.call("auth.service_accounts.rotate", one))).toBe("conflict");
  const ids = async (include_revoked) => {
    const values = { account_id: account.id, include_revoked };
    return (await owner.call("auth.service_accounts.list", values)).map(({ id }) => id);
  };
  expect([await ids(false), await ids(true)]).toEqual([[owner.id], [owner.id, agent.id]]);
});

test("a token stops at its expiry, given in any time zone", async (context) => {
  const { account, owner } = await addTenant(server);
  const values = { account_id: account.id, name: "Brief", expires_at: "2099-01-01T02:00:00+02:00" };
  const { token, expires_at } = await owner.call("auth.service_accounts.create", values);
  expect(expires_at).toBe("2099-01-01T00:00:00.000Z");
  await server.as(token).call("auth.whoami");

  vi.useFakeTimers({ toFake: ["Date"], now: new Date(expires_at) });
  context.onTestFinished(() => vi.useRealTimers());
  expect(await codeOf(server.as(token).call("auth.whoami"))).toBe("unauthenticated");
});

test("use is noted without holding up the call", async () => {
  const { account, owner } = await addTenant(server);
  const lastUse = async () =>
    (await owner.call("auth.service_accounts.list", { account_id: account.id }))[0].last_used_at;
  await expect.poll(lastUse).not.toBeNull();
});

test("nobody grants more than they hold", async () => {
  const { account } = await addTenant(server);
  const admin = await addAgent(server, account.id, ["auth.manage", "account.view"]);
  const agent = await addAgent(server, account.id);
  const grant = (wanted) =>
    admin.call("auth.authorizations.grant", {
      account_id: account.id,
      ...agent.subject,
      ...wanted,
    });
  const view = { grant_kind: "capability", capability_key: "account.view" };

  for (const more of [
    { ...view, capability_key: "account.manage" },
    { ...view, resource_type: "client" },
    { grant_kind: "account_owner" },
    { grant_kind: "super_admin" },
  ]) {
    expect(await codeOf(grant(more))).toBe("permission_denied");
  }
  const granted = await grant(view);
  expect(granted).toMatchObject({ resource_type: "account", resource_id: account.id });
  expect(await grant(view)).toEqual(granted);
});

test("a customer cannot touch an agency-wide token that lives in its account", async () => {
  const { account, owner } = await addTenant(server);
  const account_id = account.id;
  const onClient = { capability_key: "account.view", resource_type: "client" };
  const agency = await addAgent(server, account_id, [onClient]);
  const one = { account_id, service_account_id: agency.id };
  const [{ id: authorization_id }] = (await agency.call("auth.whoami")).grants;

  expect(await codeOf(owner.call("auth.service_accounts.rotate", one))).toBe("permission_denied");
  expect(await codeOf(owner.call("auth.service_accounts.revoke", one))).toBe("permission_denied");
  const revoke = owner.call("auth.authorizations.revoke", { account_id, authorization_id });
  expect(await codeOf(revoke)).toBe("permission_denied");
  expect((await agency.call("accounts.list")).total).toBe(1);
});
