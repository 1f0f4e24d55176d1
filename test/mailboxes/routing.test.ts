import fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { NO_SMTP } from "../../scripts/examples/dead-ends.ts";
import { route } from "../../src/mail/routing.ts";
import { dump } from "../support/database.ts";
import { useServer } from "../support/server.ts";
import { addAgent, refusalOf } from "../support/tenants.ts";
import { addSite, on } from "./site.ts";

const server = useServer({ smtpUrl: NO_SMTP });

/** The link in the newest letter waiting for `to`. */
async function linkFor(to) {
  const letters = (await dump(server)).jobs
    .filter((job) => job.kind === "letter.send")
    .sort((a, b) => a.id.localeCompare(b.id))
    .map((job) =>
      JSON.parse(server.runtime.services.keyring.unseal(JSON.parse(job.payload).sealed)),
    );
  return letters.findLast((letter) => letter.to === to).text.match(/http\S+/)[0];
}

test("the order is mailbox, alias, the same without a tag, catch-all", async () => {
  const { addMailbox, at, call, deliveries } = await addSite(server);
  for (const name of ["ann", "bob", "bob+own"]) await addMailbox(name);
  await call("mailboxes.aliases.create", { mailbox: at("bob"), alias: at("sales") });
  expect(await call("routing.explain", { address: at("nobody") })).toEqual({
    accepted: false,
    deliver_to: [],
    steps: [`No mailbox, alias or catch-all takes ${at("nobody")}.`],
  });

  await call("mailboxes.aliases.create", { mailbox: at("ann"), alias: at("*") });
  const expected = { bob: "bob", "bob+own": "bob+own", "Sales+EU": "bob", "nobody+x": "ann" };
  for (const [to, mailbox] of Object.entries(expected)) {
    expect(await deliveries(at(to))).toEqual([at(mailbox)]);
  }
});

test("a pending domain takes no mail, and its mailboxes are not internal", async () => {
  const { addMailbox, at, call } = await addSite(server, { verified: false });
  await addMailbox("ann");
  expect((await call("routing.explain", { address: at("ann") })).accepted).toBe(false);
  const forwarding = await call("forwarding.add", { target_email: at("ann") });
  expect(forwarding.verification_state).toBe("pending");
});

test("nor do they receive through an alias or catch-all in a verified domain", async () => {
  const { addDomain, addMailbox, at, call, deliveries } = await addSite(server);
  const pending = await addDomain(undefined, false);
  const { id: mailbox } = await addMailbox("ann", pending.name);
  await call("mailboxes.aliases.create", { mailbox, alias: at("sales"), is_catch_all: true });
  expect([await deliveries(at("sales")), await deliveries(at("other"))]).toEqual([[], []]);
});

test("pending forwarding becomes internal once its target is a mailbox of the account", async () => {
  const { addMailbox, at, call, deliveries } = await addSite(server);
  await addMailbox("ann");
  const { id } = await call("forwarding.add", { target_email: at("archive") });
  expect(await deliveries(at("ann"))).toEqual([at("ann")]);

  await addMailbox("archive");
  expect(await deliveries(at("ann"))).toEqual([at("ann"), at("archive")]);
  expect(await call("forwarding.get", { forwarding_id: id })).toMatchObject({
    verification_state: "internal",
    verification_required: false,
  });
});

test("a grant on one mailbox cannot take an address that forwarding points to", async () => {
  const { account_id, addMailbox, at, call, inAccount } = await addSite(server);
  const ann = await addMailbox("ann");
  await call("forwarding.add", { target_email: at("Archive+all") });
  const agent = await addAgent(server, account_id, [on("mailbox", ann, "alias.manage")]);
  const take = (caller, name) =>
    caller("mailboxes.aliases.create", { mailbox: ann.id, alias: at(name) });

  expect((await refusalOf(take(inAccount(agent), "archive"))).code).toBe("permission_denied");
  expect((await take(inAccount(agent), "sales")).alias).toBe(at("sales"));
  expect((await take(call, "archive")).alias).toBe(at("archive"));
});

test("a narrow grant explains its own addresses, and follows no copy into an unseen domain", async () => {
  const site = await addSite(server);
  const { addMailbox, at, call, deliveries, domain } = site;
  const other = await site.addDomain();
  const ann = await addMailbox("ann");
  const hidden = await addMailbox("hidden", other.name);
  const alias = `front@${other.name}`;
  await call("mailboxes.aliases.create", { mailbox: hidden.id, alias });
  await call("forwarding.add", { domain: domain.name, target_email: alias });
  expect(await deliveries(at("ann"))).toEqual([at("ann"), hidden.primary_email]);

  for (const grant of [on("domain", domain, "routing.view"), on("mailbox", ann, "routing.view")]) {
    const callAsAgent = site.inAccount(await addAgent(server, site.account_id, [grant]));
    const routing = await callAsAgent("routing.explain", { address: at("Ann") });
    expect(routing.deliver_to).toEqual([at("ann"), alias]);
    expect(routing.steps.join()).not.toContain("hidden");
    expect((await callAsAgent("routing.explain", { address: alias })).accepted).toBe(false);
  }
});

test("forwarding that leads back to itself delivers once to each mailbox", async () => {
  const { addDomain, addMailbox, at, call, deliveries, domain } = await addSite(server);
  const other = await addDomain();
  const [ann, bob] = [await addMailbox("ann"), await addMailbox("bob", other.name)];
  const there = await call("forwarding.add", {
    domain: domain.name,
    target_email: bob.primary_email,
  });
  await call("forwarding.add", { domain: other.name, target_email: at("ann") });
  await call("forwarding.add", { target_email: at("ann+copy") });
  expect(there).toMatchObject({ verification_state: "internal", verification_required: false });

  expect(await deliveries(at("ann"))).toEqual([ann.primary_email, bob.primary_email]);
  await call("forwarding.activate", { forwarding_id: there.id, active: false });
  expect(await deliveries(at("ann"))).toEqual([ann.primary_email]);
});

test("internal forwarding stops when its target leaves the account", async () => {
  const { addDomain, addMailbox, at, call, deliveries } = await addSite(server);
  const other = await addDomain();
  await addMailbox("ann");
  const { primary_email: target_email } = await addMailbox("bob", other.name);
  const { id: forwarding_id } = await call("forwarding.add", { target_email });
  await call("mailboxes.delete", { mailbox: target_email });
  await call("domains.delete", { domain: other.name });
  const next = await addSite(server);
  await next.addDomain(other.name);
  await next.addMailbox("bob", other.name);

  expect(await deliveries(at("ann"))).toEqual([at("ann")]);
  expect((await call("forwarding.get", { forwarding_id })).verification_state).toBe("expired");
});

test("an outside target gets nothing until it presses the button behind its link", async () => {
  const { addMailbox, at, call, deliveries } = await addSite(server);
  await addMailbox("ann");
  const added = await call("forwarding.add", { target_email: "McKay@Out.example" });
  expect(added).toMatchObject({ target_email: "McKay@out.example", verification_state: "pending" });
  const link = await linkFor("McKay@out.example");
  expect(JSON.stringify(await dump(server))).not.toContain(new URL(link).searchParams.get("token"));

  expect(await (await fetch(link)).text()).toContain("to McKay@out.example?");
  expect(await deliveries(at("ann"))).toEqual([at("ann")]);
  expect((await fetch(link, { method: "POST" })).status).toBe(200);
  expect(await deliveries(at("ann"))).toEqual([at("ann"), "McKay@out.example"]);
  expect((await fetch(link, { method: "POST" })).status).toBe(404);

  await call("forwarding.update", { forwarding_id: added.id, target_email: "other@out.example" });
  expect(await deliveries(at("ann"))).toEqual([at("ann")]);
});

test("a link expires after a week, and resending replaces it", async () => {
  const { call } = await addSite(server);
  const { id: forwarding_id } = await call("forwarding.add", { target_email: "late@out.example" });
  const first = await linkFor("late@out.example");
  await call("forwarding.resend", { forwarding_id });
  const second = await linkFor("late@out.example");
  expect([(await fetch(first)).status, (await fetch(second)).status]).toEqual([404, 200]);

  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 7 * 86_400_000 + 1 });
  onTestFinished(() => vi.useRealTimers());
  expect((await fetch(second, { method: "POST" })).status).toBe(404);
  expect((await call("forwarding.get", { forwarding_id })).verification_state).toBe("expired");
});

describe("without a way to send mail", () => {
  const mute = useServer();

  test("an outside target is refused, naming the setting", async () => {
    const { call } = await addSite(mute);
    const refusal = await refusalOf(call("forwarding.add", { target_email: "a@out.example" }));
    expect(refusal.message).toMatch(/--smtp-url/);
  });
});

test("any web of aliases and forwarding ends, with one copy each, and only where allowed", async () => {
  const NAMES = ["a.test", "b.test", "c.test", "d.test"];
  const address = fc
    .tuple(fc.constantFrom("x", "y", "x+t", "z"), fc.constantFrom(...NAMES, "out.example"))
    .map((parts) => parts.join("@"));
  const mailbox = fc.constantFrom("m1", "m2", "m3", "m4");
  const forward = fc.record({
    target: address,
    scope_type: fc.constant("domain"),
    state: fc.constantFrom("internal", "pending", "verified"),
    active: fc.constantFrom(0, 1, 1),
  });
  const hosted = fc.record({
    account_id: fc.constantFrom("one", "two"),
    status: fc.constantFrom("active", "active", "pending"),
    catchAll: fc.option(mailbox),
    forwards: fc.array(forward, { maxLength: 5 }),
  });
  const world = fc.tuple(fc.tuple(hosted, hosted, hosted, hosted), fc.dictionary(address, mailbox));

  const property = fc.asyncProperty(world, address, async ([domains, owners], to) => {
    let lookups = 0;
    const counted = (answer) => {
      expect(++lookups).toBeLessThan(200);
      return Promise.resolve(answer);
    };
    const recipient = (id) => (id ? { mailbox_id: id, mailbox: id } : undefined);
    const directory = {
      domain: (id) =>
        counted(NAMES.includes(id) ? { id, ...domains[NAMES.indexOf(id)] } : undefined),
      owner: (_, text) => counted(recipient(owners[text])),
      catchAll: (domain) => counted(recipient(domain.catchAll)),
      forwards: (domain) => counted(domain.forwards),
    };
    const [localPart, domain] = to.split("@");
    const { accepted, mailboxes, outside } = await route(directory, { localPart, domain });

    const copies = [...mailboxes.map(({ mailbox_id }) => mailbox_id), ...outside];
    expect(new Set(copies).size).toBe(copies.length);
    expect(accepted).toBe(copies.length > 0);
    const confirmed = domains
      .flatMap(({ forwards }) => forwards)
      .filter(({ state, active }) => state === "verified" && active)
      .map(({ target }) => target);
    expect(confirmed).toEqual(expect.arrayContaining([...outside]));
  });
  await fc.assert(property, { seed: 5, numRuns: 500 });
});
