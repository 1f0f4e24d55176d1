import { expect, onTestFinished, test, vi } from "vitest";
import { passwordMatches } from "../../src/store/password-hashes.ts";
import { dump } from "../support/database.ts";
import { useServer } from "../support/server.ts";
import { addAgent, refusalOf } from "../support/tenants.ts";
import { addSite, on } from "./site.ts";

const server = useServer();
const codeOf = async (call) => (await refusalOf(call)).code;
const emails = (page) => page.items.map((mailbox) => mailbox.primary_email);

test("a mailbox has the published shape", async () => {
  const { addMailbox, at, domain, call } = await addSite(server);
  const mailbox = await addMailbox("Ann");
  expect(mailbox).toEqual({
    id: expect.any(String),
    domain_id: domain.id,
    domain_name: domain.name,
    first_name: "First",
    last_name: "Last",
    local_part: "ann",
    primary_email: at("ann"),
    quota: { allowed: 5 * 1024 ** 3, used: 0 },
    status: "active",
    aliases: [],
    workspace_id: domain.workspace_id,
    workspace_name: "Default",
    created_at: expect.any(String),
    updated_at: expect.any(String),
  });
  expect(await call("mailboxes.get", { mailbox: mailbox.id })).toEqual(mailbox);
  expect(await call("mailboxes.get", { mailbox: `${at("ANN").toUpperCase()}.` })).toEqual(mailbox);
});

test("either spelling of a domain finds its mailboxes in every function", async () => {
  const { addDomain, addMailbox, call, deliveries } = await addSite(server);
  await addDomain("bücher.test");
  const { primary_email } = await addMailbox("ann", "xn--bcher-kva.test");
  expect(primary_email).toBe("ann@xn--bcher-kva.test");

  expect((await call("mailboxes.pause", { mailbox: "ann@Bücher.test" })).status).toBe("paused");
  expect(emails(await call("mailboxes.list", { domain: "bücher.test" }))).toEqual([primary_email]);
  expect(emails(await call("mailboxes.list", { search: "n@bücher.test" }))).toEqual([
    primary_email,
  ]);
  expect(emails(await call("mailboxes.list", { search: "Büch" }))).toEqual([primary_email]);
  expect(await deliveries("Ann@BÜCHER.test.")).toEqual([primary_email]);
});

test("an address has one holder, in any case, and concurrent takers one winner", async () => {
  const { addMailbox, at, call } = await addSite(server);
  await addMailbox("sales");
  expect(await codeOf(addMailbox("Sales"))).toBe("conflict");

  const asAlias = () =>
    call("mailboxes.aliases.create", { mailbox: at("sales"), alias: at("info") });
  const tries = await Promise.allSettled([
    addMailbox("info"),
    asAlias(),
    addMailbox("INFO"),
    asAlias(),
  ]);
  const outcomes = tries.map(({ reason }) => reason?.code ?? "won").sort();
  expect(outcomes).toEqual(["conflict", "conflict", "conflict", "won"]);
});

test.each(["", "a b", "a@b", "../x", "-x", "a..b", "a%b", "ü", "a\r\nb", "a".repeat(65)])(
  "%j is no local part",
  async (localPart) => {
    const values = {
      account_id: crypto.randomUUID(),
      domain: "a.test",
      first_name: "",
      last_name: "",
    };
    const refusal = await refusalOf(
      server.operator.call("mailboxes.add", { ...values, local_part: localPart }),
    );
    expect(refusal.errors).toMatchObject([{ field: "local_part" }]);
  },
);

test("a bulk add reports each item by its index", async () => {
  const { addMailbox, at, call, domain } = await addSite(server);
  await addMailbox("taken");
  const items = ["a", "taken", "no good", "b", "A"].map((local_part) => {
    return { local_part, first_name: "", last_name: "" };
  });
  expect(await call("mailboxes.add_bulk", { domain: domain.id, items })).toMatchObject({
    created: [
      { index: 0, mailbox: { primary_email: at("a") } },
      { index: 3, mailbox: { primary_email: at("b") } },
    ],
    failed: [
      { index: 1, code: "conflict" },
      { index: 2, code: "invalid_argument" },
      { index: 4, code: "conflict" },
    ],
  });
});

test("a list is searched by name, address and alias, and filtered", async () => {
  const { addMailbox, at, call, domain } = await addSite(server);
  await Promise.all([addMailbox("ann"), addMailbox("bob")]);
  await call("mailboxes.update", { mailbox: at("ann"), last_name: "Évora", quota_bytes: 2 ** 40 });
  await call("mailboxes.aliases.create", { mailbox: at("bob"), alias: at("sales") });
  await call("mailboxes.pause", { mailbox: at("bob") });
  const found = async (filters) => emails(await call("mailboxes.list", filters));

  expect(await found({ search: "first évo" })).toEqual([at("ann")]);
  expect(await found({ search: "SALES@" })).toEqual([at("bob")]);
  expect(await found({ status: "Paused", workspace_id: domain.workspace_id })).toEqual([at("bob")]);
  expect(await found({ domain: "absent.test" })).toEqual([]);
  expect((await call("mailboxes.get", { mailbox: at("ann") })).quota.allowed).toBe(2 ** 40);
});

test("a deleted mailbox comes back whole, unless its address was taken", async () => {
  const { addMailbox, at, call, deliveries } = await addSite(server);
  const { id } = await addMailbox("ann");
  const mailbox = at("ann");
  await call("mailboxes.aliases.create", { mailbox, alias: at("all"), is_catch_all: true });
  const before = await call("mailboxes.pause", { mailbox });

  expect(await call("mailboxes.delete", { mailbox })).toEqual({});
  expect(await codeOf(call("mailboxes.get", { mailbox: id }))).toBe("not_found");
  expect(await deliveries(mailbox)).toEqual([]);
  expect(emails(await call("mailboxes.list_deleted"))).toEqual([mailbox]);

  const successor = await addMailbox("ann");
  expect(successor.id).not.toBe(id);
  expect(await codeOf(call("mailboxes.restore", { mailbox: id }))).toBe("conflict");
  await call("mailboxes.delete", { mailbox: successor.id });
  const restored = await call("mailboxes.restore", { mailbox: id });
  expect(restored).toEqual({ ...before, updated_at: restored.updated_at });
});

test("after 30 days it cannot be restored", async () => {
  const { addMailbox, call } = await addSite(server);
  const { id: mailbox } = await addMailbox("ann");
  await call("mailboxes.delete", { mailbox });
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 30 * 86_400_000 + 1 });
  onTestFinished(() => vi.useRealTimers());
  expect(await codeOf(call("mailboxes.restore", { mailbox }))).toBe("not_found");
});

test("a domain's next holder cannot reach its old mailboxes, and its old holder still can", async () => {
  const first = await addSite(server);
  const { id, primary_email: mailbox } = await first.addMailbox("ann");
  const domain = first.domain.name;
  expect((await refusalOf(first.call("domains.delete", { domain }))).message).toMatch(/1 mailbox/);
  await first.call("mailboxes.delete", { mailbox });
  await first.call("domains.delete", { domain });

  const next = await addSite(server);
  await next.addDomain(domain);
  expect(await codeOf(next.call("mailboxes.restore", { mailbox }))).toBe("not_found");
  expect(await codeOf(next.call("mailboxes.restore", { mailbox: id }))).toBe("not_found");
  expect((await next.addMailbox("ann", domain)).id).not.toBe(id);

  expect(await codeOf(first.call("mailboxes.restore", { mailbox }))).toBe("conflict");
  await first.addDomain(domain, false);
  expect((await first.call("mailboxes.restore", { mailbox })).id).toBe(id);
});

test("passwords are stored only as hashes, Argon2id for a chosen one", async () => {
  const { addMailbox, at, call, domain } = await addSite(server);
  const [ann, bob] = await Promise.all([addMailbox("ann"), addMailbox("bob")]);
  const chosen = "a chosen pass phrase";
  await call("mailboxes.reset_password", { mailbox: ann.id, password: chosen });
  const [{ password }] = await call("mailboxes.reset_passwords", { mailboxes: [at("bob")] });
  const master = await call("credentials.add", { name: "All", domain: domain.name });
  const own = await call("credentials.add", { name: "Own", value: `${chosen}!` });
  expect([master.scope_type, own.scope_type, own.generated_secret]).toEqual([
    "domain",
    "account",
    undefined,
  ]);

  const partly = call("mailboxes.reset_passwords", { mailboxes: [at("bob"), at("nobody")] });
  expect(await codeOf(partly)).toBe("not_found");

  const tables = await dump(server);
  const hashOf = (table, { id }) => tables[table].find((row) => row.id === id).password_hash;
  expect(hashOf("mailboxes", ann)).toMatch(/^\$argon2id\$/);
  expect(await passwordMatches(hashOf("mailboxes", ann), chosen)).toBe(true);
  expect(await passwordMatches(hashOf("mailboxes", bob), password)).toBe(true);
  expect(await passwordMatches(hashOf("mailboxes", bob), chosen)).toBe(false);
  expect(await passwordMatches(hashOf("master_passwords", master), master.generated_secret)).toBe(
    true,
  );
  for (const secret of [chosen, password, master.generated_secret]) {
    expect(JSON.stringify([tables, server.logs])).not.toContain(secret);
  }
});

test("a grant on one mailbox does not reach its domain's other mail", async () => {
  const site = await addSite(server);
  const [ann] = await Promise.all([site.addMailbox("ann"), site.addMailbox("bob")]);
  const other = await site.addDomain();
  const grants = ["alias.manage", "mailbox.view"].map((key) => on("mailbox", ann, key));
  const call = site.inAccount(await addAgent(server, site.account_id, grants));
  const create = (alias) => call("mailboxes.aliases.create", { mailbox: ann.id, alias });

  expect(await create(site.at("anne"))).toEqual({ alias: site.at("anne"), is_catch_all: false });
  expect(await codeOf(create(site.at("*")))).toBe("permission_denied");
  expect(await codeOf(create(site.at("bob+bank")))).toBe("permission_denied");
  expect(await codeOf(create(`ann@${other.name}`))).toBe("not_found");
  expect(await call("mailboxes.list")).toMatchObject({ items: [{ id: ann.id }], total: 1 });
});

test("a master password takes a grant on its whole scope", async () => {
  const site = await addSite(server);
  const wide = await site.call("credentials.add", { name: "Account" });
  const grants = ["credential.manage", "credential.view"].map((key) =>
    on("domain", site.domain, key),
  );
  const call = site.inAccount(await addAgent(server, site.account_id, grants));

  expect(await codeOf(call("credentials.add", { name: "Wider" }))).toBe("not_found");
  const replace = call("credentials.update", { credential_id: wide.id, generate: true });
  expect(await codeOf(replace)).toBe("not_found");
  const { id } = await call("credentials.add", { name: "Domain", domain: site.domain.name });
  expect(await call("credentials.list")).toMatchObject({ items: [{ id }], total: 1 });
});

test("the lowest send limit applies, and nobody lifts one set from above", async () => {
  const { addMailbox, account_id, call, inAccount } = await addSite(server);
  const mailbox = { resource_type: "mailbox", resource_id: (await addMailbox("ann")).id };
  const account = { resource_type: "account", resource_id: account_id };
  const asOperator = inAccount(server.operator);
  const inForce = () => call("send_limits.get", mailbox);
  expect(await inForce()).toMatchObject({ per_hour: null, per_day: 500 });

  await asOperator("send_limits.set", { ...account, per_day: 100 });
  await call("send_limits.set", { ...mailbox, per_hour: 10, per_day: 900 });
  expect(await inForce()).toMatchObject({ per_hour: 10, per_day: 100, own: { per_day: 900 } });

  expect(await codeOf(call("send_limits.set", { ...account, per_day: 101 }))).toBe(
    "permission_denied",
  );
  expect((await call("send_limits.set", { ...account, per_day: 50 })).per_day).toBe(50);
  expect((await call("send_limits.set", account)).per_day).toBe(100);
  await asOperator("send_limits.set", account);
  expect((await inForce()).per_day).toBe(900);
});
