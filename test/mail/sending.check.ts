import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";
import { dkimVerify } from "mailauth";
import { describe, expect, onTestFinished, test } from "vitest";
import { converse } from "../../src/mailplane/protocols/frames.ts";
import { changes, Milter, Refusal } from "../../src/mailplane/protocols/milter.ts";
import { arrived, receive, replyTo, STRANGER, smtpClient, submit } from "./clients.ts";
import { addSite, secondDataFolder, unique, useWorld } from "./world.ts";

const world = useWorld();

/** Checks a signature against what `domains.dns.list` gives. */
async function signatureOf(site, source, domain = site.domain.name) {
  const records = await site.call("domains.dns.list", { domain });
  const resolver = async (name) =>
    records.filter((one) => one.name === name).map((one) => [one.value]);
  const { results } = await dkimVerify(source, { resolver });
  expect(results).toMatchObject([{ signingDomain: domain, status: { result: "pass" } }]);
  return results[0];
}

async function relayed(login, message = {}) {
  const to = unique("@outside.test");
  await submit(world.mail, login, { to, ...message });
  return (await world.relay.arrived(to))[0].source;
}

const rawFrom = (from, raw, to = STRANGER) => ({ envelope: { from, to }, raw });

describe("signing", () => {
  test("relayed and local mail verify, with folded headers and a large body", async () => {
    const site = await addSite(world);
    const [ann, bob] = [await site.addMailbox("ann"), await site.addMailbox("bob")];
    const source = await relayed(ann, {
      from: { name: "Sales, Änn", address: ann.user },
      cc: bob.user,
      subject: "A long subject that folds ".repeat(10),
      text: ".\n..dots  and trailing space \n\n\n",
      attachments: [{ content: randomBytes(500_000) }],
    });
    await signatureOf(site, source);
    await signatureOf(site, (await arrived(world.mail, bob))[0]);
  });

  test("a message of 8-bit headers alone, with no From, is completed and verifies", async () => {
    const site = await addSite(world);
    const ann = await site.addMailbox("ann");
    const to = unique("@outside.test");
    await submit(world.mail, ann, rawFrom(ann.user, "Subject: Grüße\r\n\tà vous\r\n", to));
    const [{ source }] = await world.relay.arrived(to);
    expect(`${source}`).toMatch(/^Message-Id: .*^From: /ims);
    // The verifier needs the empty line that would start a body.
    await signatureOf(site, Buffer.concat([source, Buffer.from("\r\n")]));
  });

  test("lines longer than SMTP's limit arrive unbroken, and verify", async () => {
    const site = await addSite(world);
    const [ann, bob] = [await site.addMailbox("ann"), await site.addMailbox("bob")];
    const [to, forwardedTo] = [unique("@outside.test"), unique("@outside.test")];
    await site.forwardOutside(forwardedTo);
    const raw = `From: ${ann.user}\r\nSubject: ${"w".repeat(1200)}\r\n\r\n${"a".repeat(5000)}\r\n`;
    await submit(world.mail, ann, rawFrom(ann.user, raw, [to, bob.user]));

    const [local] = await arrived(world.mail, bob);
    const [direct] = await world.relay.arrived(to);
    // The first was the request to confirm.
    const [, forwarded] = await world.relay.arrived(forwardedTo, 2);
    for (const source of [local, direct.source, forwarded.source]) {
      expect(`${source}`).toContain("a".repeat(5000));
      await signatureOf(site, source);
    }
  });

  test("an alias signs with its own domain's key", async () => {
    const site = await addSite(world);
    const [ann, other] = [await site.addMailbox("ann"), await site.addDomain()];
    await site.addAlias(ann, `sales@${other.name}`);
    await signatureOf(site, await relayed(ann, { from: `Sales+tag@${other.name}` }), other.name);
  });

  test("a rotated key signs once DNS shows it", async () => {
    const site = await addSite(world);
    const ann = await site.addMailbox("ann");
    const selector = async () => (await signatureOf(site, await relayed(ann))).selector;
    const domain = site.domain.name;
    const first = await selector();
    await site.call("domains.dkim.rotate", { domain });
    expect(await selector()).toBe(first);

    world.dns.publish(await site.call("domains.dns.list", { domain }));
    await site.call("domains.dns.check", { domain });
    await expect.poll(selector).not.toBe(first);
  });
});

describe("who may send", () => {
  test("the envelope and the From header must both be the login's", async () => {
    const site = await addSite(world);
    const [ann, bob] = [await site.addMailbox("ann"), await site.addMailbox("bob")];
    await site.addAlias(ann, site.at("*"));
    const attempt = (from, headers) =>
      replyTo(submit(world.mail, ann, rawFrom(from, `${headers}\r\n\r\nHello\r\n`)));

    for (const from of [bob.user, site.at("anyone"), site.at("*"), STRANGER, ""]) {
      expect(await attempt(from, `From: ${ann.user}`), from).toMatch(/^553 5.7.1/);
    }
    for (const headers of [
      `From: ${bob.user}`,
      `From: ${ann.user}, ${bob.user}`,
      `From: ${bob.user} <${ann.user}>`,
      `From: ${ann.user}\r\nFROM: ${bob.user}`,
      `From: ${ann.user}\r\nFrom : ${bob.user}`,
      `From: ${ann.user}\r\nSender: ${bob.user}`,
      "From: nobody:;",
    ]) {
      expect(await attempt(ann.user, headers), headers).toMatch(/^550 5.7.1/);
    }
    expect(await attempt(ann.user, `From: Ann\r\n <${ann.user}>`)).toBe("accepted");
  });

  test("neither submission port takes mail without a login", async () => {
    const ann = await (await addSite(world)).addMailbox("ann");
    const { submission, smtps } = world.mail.ports;
    for (const client of [smtpClient(submission), smtpClient(smtps, { secure: true })]) {
      expect(await replyTo(client.sendMail({ from: ann.user, to: STRANGER }))).toMatch(/^5/);
    }
  });
});

describe("send limits", () => {
  const limit = (site, figures) =>
    site.call("send_limits.set", {
      resource_type: "domain",
      resource_id: site.domain.id,
      ...figures,
    });

  test("count each mailbox's recipients, and refuse a message whole", async () => {
    const site = await addSite(world);
    const [ann, bob] = [await site.addMailbox("ann"), await site.addMailbox("bob")];
    await limit(site, { per_hour: 3 });
    const send = (login, count) => {
      const to = Array.from({ length: count }, () => unique("@outside.test"));
      return replyTo(submit(world.mail, login, { to }));
    };
    expect(await send(ann, 4)).toMatch(/^550 5.7.1 The send limit is 3 recipients an hour/);
    expect(await send(ann, 2)).toBe("accepted");
    expect(await send(ann, 2)).toMatch(/^450 4.7.1 .* with 1 left/);
    expect(await send(ann, 1)).toBe("accepted");
    expect(await send(bob, 3)).toBe("accepted");
  });

  test("hold across two instances that race", async () => {
    const site = await addSite(world);
    const ann = await site.addMailbox("ann");
    await limit(site, { per_day: 5 });
    const flags = ["--outbound", world.relay.url];
    const second = await world.startMail({ dataDir: secondDataFolder(world), flags });

    const sends = Array.from({ length: 12 }, (_, n) => submit(n % 2 ? second : world.mail, ann));
    const replies = await Promise.all(sends.map(replyTo));
    expect(replies.filter((reply) => reply === "accepted")).toHaveLength(5);
    expect(replies.filter((reply) => reply.startsWith("450"))).toHaveLength(7);
  });
});

test("--spam-milter sees all mail, and while it is down mail waits", async () => {
  const spamFilter = async () => ({
    recipient() {},
    header({ value }) {
      if (value === "Cheap") throw new Refusal("554 5.7.1 Spam");
    },
    end: async () => [changes.prependHeader({ name: "X-Spam", value: "No" })],
  });
  const filter = createServer((socket) =>
    converse(socket, new Milter({ message: spamFilter }, console.error)),
  );
  await once(filter.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void filter.close());
  const flags = ["--spam-milter", `127.0.0.1:${filter.address().port}`];
  const mail = await world.startMail({ dataDir: secondDataFolder(world), flags });
  const ann = await (await addSite(world)).addMailbox("ann");

  expect(await replyTo(receive(mail, ann.user, { subject: "Cheap" }))).toBe("554 5.7.1 Spam");
  expect(await replyTo(submit(mail, ann, { to: ann.user, subject: "Cheap" }))).toMatch(/Spam/);
  expect(await replyTo(submit(mail, ann))).toMatch(/^550 .* sends no mail outside/);
  await receive(mail, ann.user);
  expect((await arrived(mail, ann))[0]).toContain("X-Spam: No");

  filter.close();
  expect(await replyTo(receive(mail, ann.user))).toMatch(/^4/);
});
