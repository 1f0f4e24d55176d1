import { expect, test } from "vitest";
import { useServer } from "../support/server.ts";
import { addAgent, addTenant, refusalOf } from "../support/tenants.ts";

const server = useServer();

/** A tenant whose `call`, and whose agents' `call`, fill in `account_id`. */
async function tenant() {
  const { account, owner } = await addTenant(server);
  const bound = (client) => (name, values) =>
    client.call(name, { account_id: account.id, ...values });
  const agent = async (...grants) => bound(await addAgent(server, account.id, grants.flat()));
  return { call: bound(owner), agent };
}

const on = (resource_type, { id }, ...keys) =>
  keys.map((capability_key) => ({ capability_key, resource_type, resource_id: id }));
const codeOf = async (call) => (await refusalOf(call)).code;
const names = (page) => page.items.map((item) => item.name);

test.each([
  ["bücher.test", "xn--bcher-kva.test", "bücher.test"],
  ["Shop.TEST.", "shop.test", "shop.test"],
])("%s and %s are one domain", async (given, name, display_name) => {
  const { call } = await tenant();
  const { id, ...added } = await call("domains.add", { domain: given });
  expect(added).toMatchObject({ name, display_name });
  for (const domain of [given, name]) {
    expect(await codeOf(call("domains.add", { domain }))).toBe("conflict");
    expect((await call("domains.get", { domain })).id).toBe(id);
    expect(await call("domains.dns.list", { domain })).toEqual(added.dns_records);
    expect(names(await call("domains.list", { search: domain }))).toEqual([name]);
  }
  expect(await call("domains.delete", { domain: given })).toEqual({});
  expect(await codeOf(call("domains.get", { domain: id }))).toBe("not_found");
});

test("public suffixes, and what is no domain name, cannot be claimed", async () => {
  const { call } = await tenant();
  const tooLong = `${`${"a".repeat(60)}.`.repeat(4)}test`;
  for (const domain of ["com", "co.uk", "github.io", "公司.cn", "10.0.0.1", "a b.test", tooLong]) {
    expect(await codeOf(call("domains.add", { domain })), domain).toBe("invalid_argument");
  }
  expect((await call("domains.add", { domain: "shop.co.uk" })).status).toBe("pending");
});

test("an empty list is an empty page", async () => {
  const { call } = await tenant();
  for (const name of ["domains.list", "tags.list", "domains.dns.drift"]) {
    expect(await call(name)).toEqual({ items: [], page: 1, page_size: 25, total: 0 });
  }
});

test("without a mail host, the check says why MX and SPF are left out", async () => {
  const { call } = await tenant();
  await call("domains.add", { domain: "shop.test" });
  const { records, notes } = await call("domains.dns.check", { domain: "shop.test" });
  expect(records.map((record) => record.purpose)).toEqual(["ownership", "dkim", "dmarc"]);
  expect(notes).toEqual([expect.stringContaining("--mail-host")]);
});

test("the list is filtered by workspace, status, tag and part of a name", async () => {
  const { call } = await tenant();
  const { id: workspace_id } = await call("workspaces.add", { name: "Outreach" });
  await call("domains.add", { domain: "müller.test" });
  await call("domains.add", { domain: "b.test", workspace_id });
  await call("domains.add", { domain: "c.test", workspace_id });
  await call("domains.update", { domain: "c.test", display_name: "Winter Sale" });
  const tag = await call("tags.add", { tag_name: "Warm" });
  await call("tags.domains.assign", { tag_id: tag.id, domain: "b.test" });

  const found = async (filters) => names(await call("domains.list", filters));
  expect(await found({ workspace_id })).toEqual(["b.test", "c.test"]);
  expect(await found({ status: "PENDING", page_size: 2, page: 2 })).toEqual(["c.test"]);
  expect(await found({ status: "active" })).toEqual([]);
  expect(await found({ search: "MÜLL" })).toEqual(["xn--mller-kva.test"]);
  expect(await found({ search: "winter" })).toEqual(["c.test"]);
  expect(await found({ search: "%" })).toEqual([]);
  expect((await call("domains.list", { tag_id: tag.id })).items).toMatchObject([{ tags: [tag] }]);
});

test("workspaces have distinct names, and only an empty one that is not the default goes", async () => {
  const { call } = await tenant();
  const { id: workspace_id } = await call("workspaces.add", { name: "Outreach" });
  const [first] = (await call("workspaces.list")).items;
  expect(await codeOf(call("workspaces.add", { name: "OUTREACH" }))).toBe("conflict");
  expect(await codeOf(call("workspaces.update", { workspace_id, name: "default" }))).toBe(
    "conflict",
  );
  expect((await call("workspaces.update", { workspace_id, name: "outreach" })).name).toBe(
    "outreach",
  );
  expect(await codeOf(call("workspaces.delete", { workspace_id: first.id }))).toBe("conflict");

  await call("domains.add", { domain: "shop.test", workspace_id });
  const refusal = await refusalOf(call("workspaces.delete", { workspace_id }));
  expect(refusal.message).toBe("The workspace still holds 1 domain.");
  await call("domains.update", { domain: "shop.test", workspace_id: first.id });
  await call("workspaces.delete", { workspace_id });
  expect(names(await call("workspaces.list"))).toEqual(["Default"]);
});

test("a grant on one workspace adds domains there and nowhere else", async () => {
  const { call, agent } = await tenant();
  const own = await call("workspaces.add", { name: "Own" });
  const other = await call("workspaces.add", { name: "Other" });
  const adder = await agent(on("workspace", own, "domain.create"));
  const add = (workspace_id) => adder("domains.add", { domain: "shop.test", workspace_id });

  const refusal = await refusalOf(add(undefined));
  expect(refusal).toMatchObject({
    code: "permission_denied",
    hint: expect.stringContaining("workspace_id"),
  });
  expect(await codeOf(add(other.id))).toBe("not_found");
  expect((await add(own.id)).workspace_id).toBe(own.id);
});

test("a move takes managing both workspaces, and gains its caller nothing", async () => {
  const { call, agent } = await tenant();
  const from = await call("workspaces.add", { name: "From" });
  const to = await call("workspaces.add", { name: "To" });
  await call("domains.add", { domain: "shop.test", workspace_id: from.id });
  const moveWith = async (fromKeys, toKeys) => {
    const grants = [
      on("workspace", from, "domain.manage", ...fromKeys),
      on("workspace", to, ...toKeys),
    ];
    return (await agent(...grants))("domains.update", { domain: "shop.test", workspace_id: to.id });
  };
  const manage = "workspace.manage";

  expect(await codeOf(moveWith([manage], []))).toBe("not_found");
  expect(await codeOf(moveWith([manage], ["domain.manage"]))).toBe("permission_denied");
  expect(await codeOf(moveWith([], [manage]))).toBe("permission_denied");
  const gaining = await refusalOf(moveWith([manage], [manage, "mailbox.reset_password"]));
  expect(gaining.message).toContain("would give you mailbox.reset_password");
  expect((await moveWith([manage], [manage])).workspace_id).toBe(to.id);
});

test("a move neither brings a domain under a master password nor frees it of a limit", async () => {
  const { call, agent } = await tenant();
  const from = await call("workspaces.add", { name: "From" });
  const to = await call("workspaces.add", { name: "To" });
  await call("domains.add", { domain: "shop.test", workspace_id: from.id });
  const move = { domain: "shop.test", workspace_id: to.id };
  const mover = await agent(
    "domain.manage",
    "workspace.manage",
    on("workspace", from, "send_limit.manage"),
  );
  const reason = async () => (await refusalOf(mover("domains.update", move))).message;
  const limit = ({ id }, per_day) =>
    call("send_limits.set", { resource_type: "workspace", resource_id: id, per_day });

  const { id } = await call("credentials.add", {
    name: "Desk",
    workspace_id: to.id,
    generate: true,
  });
  expect(await reason()).toContain("credential.manage");
  await call("credentials.delete", { credential_id: id });

  await limit(from, 20);
  await limit(to, 21);
  expect(await reason()).toContain("send limit");
  await limit(to, 20);
  expect((await mover("domains.update", move)).workspace_id).toBe(to.id);
});

test("tags are assigned once, edited, and leave their domains when deleted", async () => {
  const { call } = await tenant();
  await call("domains.add", { domain: "shop.test" });
  const { id: tag_id } = await call("tags.add", { tag_name: "Warm", description: "New" });
  const pair = { tag_id, domain: "shop.test" };
  const tags = async () => (await call("domains.get", { domain: "shop.test" })).tags;
  expect(await codeOf(call("tags.add", { tag_name: "warm" }))).toBe("conflict");
  expect(await codeOf(call("tags.update", { tag_id, color_hex: "red" }))).toBe("invalid_argument");

  await call("tags.domains.assign", pair);
  await call("tags.domains.assign", pair);
  await call("tags.update", { tag_id, color_hex: "#2F855A", description: "" });
  expect(await tags()).toMatchObject([{ name: "Warm", color_hex: "#2F855A", description: null }]);
  await call("tags.domains.unassign", pair);
  expect(await tags()).toEqual([]);
  await call("tags.domains.assign", pair);
  await call("tags.delete", { tag_id });
  expect(await tags()).toEqual([]);
});

test("a grant on one domain shows the tags that it carries, and no others", async () => {
  const { call, agent } = await tenant();
  const domain = await call("domains.add", { domain: "shop.test" });
  await call("domains.add", { domain: "hidden.test" });
  const shown = await call("tags.add", { tag_name: "Shown" });
  const hidden = await call("tags.add", { tag_name: "Hidden" });
  await call("tags.domains.assign", { tag_id: shown.id, domain: "shop.test" });
  await call("tags.domains.assign", { tag_id: hidden.id, domain: "hidden.test" });

  const editor = await agent(on("domain", domain, "tag.view", "tag.manage"));
  expect(await editor("tags.list")).toMatchObject({ items: [shown], total: 1 });
  expect(await editor("tags.get", { tag_id: shown.id })).toEqual(shown);
  expect(await codeOf(editor("tags.get", { tag_id: hidden.id }))).toBe("not_found");
  expect(await codeOf(editor("tags.delete", { tag_id: shown.id }))).toBe("not_found");
});
