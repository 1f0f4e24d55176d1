import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { arrived, inbox, receive, replyTo, withImap } from "./clients.ts";
import { addSite, useWorld } from "./world.ts";

const world = useWorld();

test("use is reported, and a message that does not fit is refused in the dialogue", async () => {
  const site = await addSite(world);
  const ann = await site.addMailbox("ann");
  await site.addAlias(ann, site.at("sales"));
  const used = async () => (await site.call("mailboxes.get", { mailbox: ann.id })).quota.used;
  const send = () =>
    replyTo(receive(world.mail, site.at("sales"), { text: "word\n".repeat(5000) }));
  await site.call("mailboxes.update", { mailbox: ann.id, quota_bytes: 50_000 });

  expect(await send()).toBe("accepted");
  const [source] = await arrived(world.mail, ann);
  await expect.poll(used).toBe(source.length);
  expect(await send()).toMatch(/^552 5.2.2/);
  await withImap(world.mail, ann, async (imap) => {
    await expect(imap.append("INBOX", source)).rejects.toThrow();
    await imap.messageDelete("1:*");
  });
  await expect.poll(used).toBe(0);

  expect(await send()).toBe("accepted");
  await site.call("mailboxes.update", { mailbox: ann.id, quota_bytes: 100_000 });
  expect(await send()).toBe("accepted");
  await arrived(world.mail, ann, 2);
});

test("a deleted mailbox keeps its mail until its restore period ends", async () => {
  const site = await addSite(world);
  const ann = await site.addMailbox("ann");
  const mailbox = { mailbox: ann.id };
  const { store } = world.server.runtime;
  const folder = join(world.server.location.dataDir, "mail", "mailboxes", ann.id);
  const past = "2000-01-01T00:00:00.000Z";

  /** Brings the oldest purge job forward, and waits until it is done. */
  async function runPurge() {
    const jobs = store.reader.selectFrom("jobs").select("id").where("kind", "=", "mailbox.purge");
    const { id } = await jobs.orderBy("id").executeTakeFirstOrThrow();
    await store.write((db) =>
      db.updateTable("jobs").set({ run_at: past }).where("id", "=", id).execute(),
    );
    await expect.poll(() => jobs.where("id", "=", id).execute()).toEqual([]);
  }

  await receive(world.mail, ann.user);
  await arrived(world.mail, ann);
  await site.call("mailboxes.delete", mailbox);
  expect(await replyTo(receive(world.mail, ann.user))).toMatch(/^550/);
  await site.call("mailboxes.restore", mailbox);
  await runPurge();
  expect(await inbox(world.mail, ann)).toHaveLength(1);

  for (const step of ["delete", "restore", "delete"]) await site.call(`mailboxes.${step}`, mailbox);
  expect(await inbox(world.mail, await site.addMailbox("ann"))).toEqual([]);
  await runPurge();
  expect(existsSync(folder)).toBe(true);

  await store.write((db) =>
    db.updateTable("deleted_mailboxes").set({ expires_at: past }).execute(),
  );
  await runPurge();
  expect(existsSync(folder)).toBe(false);
});
