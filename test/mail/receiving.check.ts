import { describe, expect, test } from "vitest";
import { forwardAddress, mailboxAddress } from "../../src/mailplane/answers/internal-addresses.ts";
import { arrived, dialogue, inbox, receive, replyTo, STRANGER, submit } from "./clients.ts";
import { addSite, settled, unique, useWorld } from "./world.ts";

const world = useWorld();

describe("receiving", () => {
  test("a new mailbox gets mail at once, by address, alias, tag and catch-all", async () => {
    const site = await addSite(world);
    const [ann, rest] = [await site.addMailbox("o'ann"), await site.addMailbox("rest")];
    await site.addAlias(ann, site.at("sales"));
    await site.addAlias(rest, site.at("*"));
    for (const name of ["o'ann", "O'Ann", "sales", "sales+news", "anyone"]) {
      await receive(world.mail, site.at(name));
    }

    const [first] = await arrived(world.mail, ann, 4);
    expect(first).toContain(`Return-Path: <${STRANGER}>`);
    expect(first).not.toContain(ann.id);
    await arrived(world.mail, rest, 1);
  });

  test("two addresses of one mailbox give one copy", async () => {
    const site = await addSite(world);
    const ann = await site.addMailbox("ann");
    await site.addAlias(ann, site.at("sales"));
    await receive(world.mail, [ann.user, site.at("sales")]);
    await settled(world);
    expect(await inbox(world.mail, ann)).toHaveLength(1);
  });

  test("an unknown recipient, and a mailbox on a pending domain, are refused", async () => {
    const site = await addSite(world);
    const pending = await site.call("domains.add", { domain: unique(".test") });
    const early = await site.addMailbox("early", pending.name);
    expect(await replyTo(receive(world.mail, site.at("nobody")))).toMatch(/^550 5.1.1/);
    expect(await replyTo(receive(world.mail, early.user))).toMatch(/^554/);
  });

  test("port 25 relays for nobody, and no address names a mailbox by its id", async () => {
    const site = await addSite(world);
    const ann = await site.addMailbox("ann");
    const internal = mailboxAddress(ann.id);
    const smtp = await dialogue(world.mail.ports.smtp);
    await smtp.say("EHLO client.test");
    expect(await smtp.say("AUTH PLAIN AGEAYg==")).toMatch(/^5/);
    expect(await smtp.say(`MAIL FROM:<${ann.user}>`)).toMatch(/^250/);
    for (const to of [
      STRANGER,
      internal,
      `"${internal}"@[127.0.0.1]`,
      forwardAddress({ target: STRANGER, via: site.domain.name }),
      site.at(ann.id),
      site.at("stranger%outside.test"),
      site.at(`"${STRANGER}"`),
      site.at("SRS0=0123456789ab=AA=outside.test=stranger"),
      "root@localhost",
      "root",
    ]) {
      expect(await smtp.say(`RCPT TO:<${to}>`), to).toMatch(/^5/);
    }
    smtp.close();

    expect(await replyTo(receive(world.mail, ann.user, { from: internal }))).toMatch(/^5/);
    expect(await replyTo(submit(world.mail, ann, { to: internal }))).toMatch(/^5/);
  });

  test("a bare line feed cannot end a message and start another", async () => {
    const ann = await (await addSite(world)).addMailbox("ann");
    const envelope = [`MAIL FROM:<${STRANGER}>`, `RCPT TO:<${ann.user}>`, "DATA"];
    const smtp = await dialogue(world.mail.ports.smtp);
    for (const line of ["EHLO client.test", ...envelope]) await smtp.say(line);
    await smtp.say(
      `Subject: one\r\n\r\n1\n.\n${envelope.join("\r\n")}\r\nSubject: two\r\n\r\n2\r\n.`,
    );
    smtp.close();
    await settled(world);
    expect(await inbox(world.mail, ann)).toEqual([expect.stringMatching(/one.*two/s)]);
  });
});

describe("forwarding", () => {
  test("a loop delivers once to each mailbox", async () => {
    const site = await addSite(world);
    const other = await site.addDomain();
    const [ann, bob] = [await site.addMailbox("ann"), await site.addMailbox("bob", other.name)];
    await site.call("forwarding.add", { domain: site.domain.name, target_email: bob.user });
    await site.call("forwarding.add", { domain: other.name, target_email: ann.user });
    await receive(world.mail, ann.user);
    await settled(world);
    expect(await inbox(world.mail, ann)).toHaveLength(1);
    expect(await inbox(world.mail, bob)).toHaveLength(1);
  });

  test("an outside copy has an SRS sender, to which a bounce finds its way back", async () => {
    const site = await addSite(world);
    const ann = await site.addMailbox("ann");
    const [target, from] = [unique("Case@outside.test"), unique("@sender.test")];
    await site.forwardOutside(target);
    await receive(world.mail, ann.user, { from });

    const [, copy] = await world.relay.arrived(target, 2);
    expect(copy.from).toMatch(new RegExp(`^SRS0=.*=sender.test=.*@${site.domain.name}$`));
    expect(`${copy.source}`).toContain(`From: ${from}`);
    expect(`${copy.source}`).not.toContain("boxwright-forward");
    expect((await arrived(world.mail, ann))[0]).toContain(`Return-Path: <${from}>`);

    const bounceTo = (to) => receive(world.mail, to, { envelope: { from: "", to } });
    await bounceTo(copy.from);
    expect(await world.relay.arrived(from)).toMatchObject([{ from: "" }]);
    expect(await replyTo(bounceTo(copy.from.replace("sender", "victim")))).toMatch(/^550/);

    await bounceTo(ann.user);
    expect((await world.relay.arrived(target, 3))[2].from).toBe("");
  });

  test("when the target refuses, the first sender hears of it", async () => {
    const site = await addSite(world);
    const ann = await site.addMailbox("ann");
    const [target, from] = [unique("@outside.test"), unique("@sender.test")];
    await site.forwardOutside(target);
    world.relay.refused.add(target);
    await receive(world.mail, ann.user, { from });
    const [bounce] = await world.relay.arrived(from);
    expect(`${bounce.source}`).toContain(target);
  });

  test("an unconfirmed target gets nothing", async () => {
    const site = await addSite(world);
    const ann = await site.addMailbox("ann");
    const target_email = unique("@outside.test");
    await site.call("forwarding.add", { target_email });
    await world.relay.arrived(target_email);
    await receive(world.mail, ann.user);
    await settled(world);
    expect(world.relay.sentTo(target_email)).toHaveLength(1);
  });
});
