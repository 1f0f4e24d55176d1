import { expect, test } from "vitest";
import {
  arrived,
  canLogIn,
  dialogue,
  inbox,
  receive,
  replyTo,
  STRANGER,
  smtpClient,
  withImap,
} from "./clients.ts";
import { addSite, useWorld } from "./world.ts";

const world = useWorld();
const outcomes = (...logins) => Promise.all(logins.map((login) => canLogIn(world.mail, login)));

test("a login is an address or alias with the mailbox's password", async () => {
  const site = await addSite(world);
  const [ann, bob] = [await site.addMailbox("ann"), await site.addMailbox("bob")];
  await site.addAlias(ann, site.at("sales"));
  await site.addAlias(ann, site.at("*"));
  const password = 'pässword & 100% = "chosen" ';
  await site.call("mailboxes.reset_password", { mailbox: bob.id, password });
  const as = (user) => ({ ...ann, user });

  expect(await outcomes(ann, as(site.at("Sales")), { ...bob, pass: password })).toEqual([
    true,
    true,
    true,
  ]);
  const others = [site.at("*"), site.at("anyone"), site.at("ann+tag"), ann.id, bob.user];
  expect(await outcomes(bob, ...others.map(as))).toEqual(Array(6).fill(false));
});

test("a master password opens the mailboxes in its scope, and no others", async () => {
  const [site, stranger] = [await addSite(world), await addSite(world)];
  const { id: workspace_id } = await site.call("workspaces.add", { name: "Second" });
  const second = await site.addDomain({ workspace_id });
  const ann = await site.addMailbox("ann");
  const bob = await site.addMailbox("bob", second.name);
  const eve = await stranger.addMailbox("eve");
  await site.addAlias(bob, site.at("bob"));

  async function opens(scope) {
    const made = await site.call("credentials.add", { name: "Master", generate: true, ...scope });
    const users = [ann.user, bob.user, site.at("bob"), eve.user];
    return outcomes(...users.map((user) => ({ user, pass: made.generated_secret })));
  }
  expect(await opens({ domain: site.domain.name })).toEqual([true, false, false, false]);
  expect(await opens({ workspace_id })).toEqual([false, true, true, false]);
  expect(await opens({})).toEqual([true, true, true, false]);
});

test("no password is taken without TLS, even from loopback", async () => {
  const ann = await (await addSite(world)).addMailbox("ann");
  const { ports } = world.mail;
  expect(await inbox(world.mail, ann, { port: ports.imap, secure: false })).toEqual([]);

  const smtp = await dialogue(ports.submission);
  await smtp.say("EHLO client.test");
  expect(await smtp.say(`AUTH PLAIN ${btoa(`\0${ann.user}\0${ann.pass}`)}`)).toMatch(/^530/);
  smtp.close();
  const imap = await dialogue(ports.imap);
  expect(await imap.say(`a LOGIN ${ann.user} ${ann.pass}`)).toMatch(/^a NO/);
  imap.close();
});

test.each([
  ["a paused mailbox", ["mailboxes.pause"], ["mailboxes.resume"]],
  [
    "a mailbox in a suspended account",
    ["accounts.update", { status: "suspended" }],
    ["accounts.update", { status: "active" }],
  ],
])("%s receives, but cannot log in or send on an open session", async (_, halt, resume) => {
  const site = await addSite(world);
  const ann = await site.addMailbox("ann");
  const apply = ([name, values = { mailbox: ann.id }]) => site.call(name, values);
  const session = smtpClient(world.mail.ports.submission, { auth: ann, pool: true });
  const send = () => replyTo(session.sendMail({ from: ann.user, to: STRANGER, text: "Hello" }));
  expect(await send()).toBe("accepted");

  await apply(halt);
  expect(await send()).toMatch(/^550 5.7.1 This mailbox is paused/);
  session.close();
  expect(await outcomes(ann)).toEqual([false]);
  await receive(world.mail, ann.user);
  await expect
    .poll(async () => (await site.call("mailboxes.get", { mailbox: ann.id })).quota.used)
    .toBeGreaterThan(0);

  await apply(resume);
  await arrived(world.mail, ann);
});

/** Runs `during` beside an open session of each kind. */
function withSessions(login, during) {
  const smtp = smtpClient(world.mail.ports.submission, { auth: login, pool: true });
  const send = () => replyTo(smtp.sendMail({ from: login.user, to: STRANGER, text: "Hello" }));
  return withImap(world.mail, login, async (imap) => {
    expect(await send()).toBe("accepted");
    await during({ send, imap });
  }).finally(() => smtp.close());
}

async function expectEnded({ send, imap }) {
  expect(await send()).toMatch(/^550 5.7.1/);
  await expect.poll(() => imap.usable).toBe(false);
}

test("a new password ends the old one's sessions, and a master password's last until it goes", async () => {
  const site = await addSite(world);
  const ann = await site.addMailbox("ann");
  const master = await site.call("credentials.add", { name: "Master", generate: true });

  await withSessions({ ...ann, pass: master.generated_secret }, async (byMaster) => {
    await withSessions(ann, async (byOwn) => {
      await site.call("mailboxes.reset_password", { mailbox: ann.id });
      await expectEnded(byOwn);
    });
    expect(await byMaster.send()).toBe("accepted");
    expect(await byMaster.imap.status("INBOX", { messages: true })).toMatchObject({ messages: 0 });

    await site.call("credentials.delete", { credential_id: master.id });
    await expectEnded(byMaster);
  });
});

test.each(["mailboxes.pause", "mailboxes.delete"])("%s ends open sessions", async (name) => {
  const site = await addSite(world);
  const ann = await site.addMailbox("ann");
  await withSessions(ann, async (sessions) => {
    await site.call(name, { mailbox: ann.id });
    await expectEnded(sessions);
  });
});
