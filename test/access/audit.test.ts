import { expect, test } from "vitest";
import { runner } from "../support/programs.ts";
import { useServer } from "../support/server.ts";
import { addAgent, addTenant, refusalOf } from "../support/tenants.ts";
import { codeOf, inAccount } from "./setting.ts";

const server = useServer();

test("writes and refused writes are listed, newest first, with their request", async () => {
  const { account, owner } = await addTenant(server);
  const call = inAccount(owner, account);
  const viewer = await addAgent(server, account.id, ["account.view"]);
  const group = await call("auth.groups.create", { name: "Support" });
  const refusal = await refusalOf(inAccount(viewer, account)("accounts.update", { name: "Mine" }));

  const { items } = await call("audit.list", { page_size: 2 });
  expect(items).toMatchObject([
    {
      function: "accounts.update",
      subject_id: viewer.id,
      request_id: refusal.request_id,
      outcome: "refused",
      error_code: "permission_denied",
    },
    {
      function: "auth.groups.create",
      interface: "rest",
      subject_name: "Agent",
      resource_id: account.id,
      result_id: group.id,
      arguments: { name: "Support" },
      outcome: "succeeded",
    },
  ]);
  for (const filter of [
    { request_id: refusal.request_id },
    { subject_id: viewer.id },
    { function: "accounts.update" },
  ]) {
    expect((await call("audit.list", filter)).items).toEqual([items[0]]);
  }
  expect((await call("audit.list", { since: items[1].created_at })).items).toContainEqual(items[1]);
  expect((await call("audit.list", { since: "2099-01-01T00:00:00Z" })).total).toBe(0);
});

test("a program's writes carry its request id, and a dry run's leave no row", async () => {
  const { account, owner } = await addTenant(server);
  const code = `for name in "ab": auth.groups.create(account_id="${account.id}", name=name)`;
  const run = runner(server, owner.token);
  await run(code, { request_id: "dry", mode: "dry_run" });
  await run(code, { request_id: "real" });
  const { items } = await owner.call("audit.list", { function: "auth.groups.create" });
  expect(items.map((event) => [event.request_id, event.interface])).toEqual([
    ["real", "execute"],
    ["real", "execute"],
  ]);
});

test("an owner reads its own account's trail and no other", async () => {
  const [own, other] = [await addTenant(server), await addTenant(server)];
  const intrusion = await refusalOf(inAccount(other.owner, own.account)("accounts.delete"));

  const { items, total } = await own.owner.call("audit.list", { page_size: 1000 });
  expect(new Set(items.map((event) => event.account_id))).toEqual(new Set([own.account.id]));
  expect(total).toBe(items.length);
  expect(await codeOf(inAccount(own.owner, other.account)("audit.list"))).toBe("not_found");
  const viewer = await addAgent(server, own.account.id, ["account.view"]);
  expect(await codeOf(inAccount(viewer, own.account)("audit.list"))).toBe("permission_denied");
  const { id } = await inAccount(own.owner, own.account)("workspaces.add", { name: "Part" });
  const member = await addAgent(server, own.account.id, [
    { capability_key: "workspace.view", resource_type: "workspace", resource_id: id },
  ]);
  expect(await codeOf(inAccount(member, own.account)("audit.list"))).toBe("permission_denied");

  const attempt = { request_id: intrusion.request_id };
  expect((await own.owner.call("audit.list", attempt)).total).toBe(0);
  expect((await server.operator.call("audit.list", attempt)).total).toBe(1);
});
