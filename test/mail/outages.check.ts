import { renameSync } from "node:fs";
import { join } from "node:path";
import { sql } from "kysely";
import { expect, test } from "vitest";
import { administer, POSTGRES_URL } from "../support/database.ts";
import { arrived, dialogue, inbox, receive, replyTo, STRANGER, submit } from "./clients.ts";
import { addSite, queued, settled, unique, useWorld } from "./world.ts";

const world = useWorld();

/** Gets as far as the message's last line, and gives the function that sends it. */
async function beginMessage(from, to) {
  const smtp = await dialogue(world.mail.ports.smtp);
  for (const line of ["EHLO client.test", `MAIL FROM:<${from}>`, `RCPT TO:<${to}>`, "DATA"]) {
    expect(await smtp.say(line)).toMatch(/^[23]/);
  }
  return () => smtp.say("Subject: Late\r\n\r\nHello\r\n.").finally(smtp.close);
}

const renameTable = (from, to) =>
  world.server.runtime.store.write((db) =>
    sql.raw(`alter table ${from} rename to ${to}`).execute(db),
  );

/** Makes every query of a table fail while `during` runs. */
async function without(table, during) {
  await renameTable(table, "away");
  await during().finally(() => renameTable("away", table));
}

test("while the database fails, senders are told to try later", async () => {
  const site = await addSite(world);
  const ann = await site.addMailbox("ann");
  for (const table of ["domains", "addresses"]) {
    await without(table, async () => {
      expect(await replyTo(receive(world.mail, ann.user))).toMatch(/^4/);
      expect(await replyTo(receive(world.mail, site.at("nobody")))).toMatch(/^4/);
    });
  }
  for (const table of ["dkim_keys", "send_counts", "mailboxes", "accounts"]) {
    await without(table, async () => {
      expect(await replyTo(submit(world.mail, ann)), table).toMatch(/^4/);
    });
  }
  await expect.poll(() => replyTo(receive(world.mail, ann.user))).toBe("accepted");
  await arrived(world.mail, ann);
});

test.runIf(POSTGRES_URL)("while PostgreSQL is unreachable, mail waits", async () => {
  const ann = await (await addSite(world)).addMailbox("ann");
  const name = new URL(world.server.location.databaseUrl).pathname.slice(1);
  const finish = await beginMessage(STRANGER, ann.user);
  await administer(`alter database ${name} allow_connections false`);
  try {
    await administer(
      `select pg_terminate_backend(pid, 5000) from pg_stat_activity where datname = '${name}'`,
    );
    expect(await finish()).toMatch(/^250/);
    expect(await replyTo(receive(world.mail, ann.user))).toMatch(/^4/);
    expect(await replyTo(submit(world.mail, ann))).toMatch(/^4/);
  } finally {
    await administer(`alter database ${name} allow_connections true`);
  }
  await expect.poll(() => replyTo(submit(world.mail, ann, { to: ann.user }))).toBe("accepted");
  await arrived(world.mail, ann, 2);
});

test("mail that was accepted before the database failed waits, and then arrives", async () => {
  const ann = await (await addSite(world)).addMailbox("ann");
  const from = unique("@sender.test");
  const dovecot = -world.mail.pidOf("dovecot");
  process.kill(dovecot, "SIGSTOP");
  await receive(world.mail, ann.user, { from });
  await without("mailboxes", async () => {
    process.kill(dovecot, "SIGCONT");
    await expect
      .poll(() => queued(world.server.location.dataDir))
      .toMatchObject([{ queue_name: "deferred" }]);
  });
  await arrived(world.mail, ann);
  expect(world.relay.sentTo(from)).toEqual([]);
});

test("while the lookup service is down, no sender or login is refused for good", async () => {
  const ann = await (await addSite(world)).addMailbox("ann");
  const key = join(world.server.location.dataDir, "secret.key");
  // Without its key it cannot start again.
  renameSync(key, `${key}.away`);
  try {
    process.kill(world.mail.pidOf("lookups"), "SIGKILL");
    expect(await replyTo(receive(world.mail, ann.user))).toMatch(/^4/);
    expect(await replyTo(submit(world.mail, ann))).toMatch(/^4/);
    await expect(inbox(world.mail, ann)).rejects.toMatchObject({
      serverResponseCode: "UNAVAILABLE",
    });
  } finally {
    renameSync(`${key}.away`, key);
  }
  await expect.poll(() => replyTo(submit(world.mail, ann, { to: ann.user }))).toBe("accepted");
  await arrived(world.mail, ann);
});

test.each(["lookups", "dovecot", "postfix"])(
  "nothing is lost or bounced when %s dies",
  async (program) => {
    const site = await addSite(world);
    const ann = await site.addMailbox("ann");
    const [from, target] = [unique("@sender.test"), unique("@outside.test")];
    await site.forwardOutside(target);
    const replies = new Map();
    async function send() {
      const subject = `Number ${replies.size}`;
      const sending = receive(world.mail, ann.user, { from, subject });
      replies.set(subject, await replyTo(sending).catch(() => "421 No connection"));
      return replies.get(subject);
    }
    const finish = await beginMessage(from, ann.user);
    expect(await send()).toBe("accepted");

    const pid = world.mail.pidOf(program);
    process.kill(pid, "SIGKILL");
    replies.set("Late", (await finish()).replace(/^250.*/, "accepted") || "421 Cut off");
    await send();
    await expect.poll(() => world.mail.pidOf(program)).not.toBe(pid);
    await expect.poll(send).toBe("accepted");
    await settled(world);

    expect([...replies.values()].filter((reply) => !/^(accepted|4)/.test(reply))).toEqual([]);
    // More may arrive: a crash can fall between taking a message and saying so (RFC 1047).
    const accepted = [...replies.keys()].filter((subject) => replies.get(subject) === "accepted");
    const subjectOf = (source) => /^Subject: (.*)/m.exec(source)[1];
    const delivered = await inbox(world.mail, ann);
    const forwarded = world.relay.sentTo(target).map(({ source }) => `${source}`);
    expect(delivered.map(subjectOf)).toEqual(expect.arrayContaining(accepted));
    expect(forwarded.map(subjectOf)).toEqual(expect.arrayContaining(accepted));
    expect(world.relay.sentTo(from)).toEqual([]);
  },
);
