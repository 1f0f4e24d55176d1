import { afterEach, expect, test, vi } from "vitest";
import { activeMailbox } from "../../src/mailplane/answers/mailboxes.ts";
import { countRecipients } from "../../src/mailplane/answers/send-counts.ts";
import { purgeMailbox } from "../../src/mailplane/purge.ts";
import { UsageRecorder } from "../../src/mailplane/usage.ts";
import { addSite } from "../mailboxes/site.ts";
import { dump } from "../support/database.ts";
import { useServer } from "../support/server.ts";

const server = useServer();
const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;

afterEach(() => vi.useRealTimers());

async function addSender(limits) {
  const { store } = server.runtime;
  const site = await addSite(server);
  const { id } = await site.addMailbox("ann");
  if (limits)
    await site.call("send_limits.set", { resource_type: "mailbox", resource_id: id, ...limits });
  const mailbox = await activeMailbox(store.reader, id);
  const send = (count) => store.write((db) => countRecipients(db, mailbox, count));
  return { store, site, id, send };
}

test("the hour and the day slide", async () => {
  const { send } = await addSender({ per_hour: 2, per_day: 3 });
  const start = Date.now();
  await send(2);
  vi.setSystemTime(start + 59 * MINUTE);
  await expect(send(1)).rejects.toThrow("2 recipients an hour, with 0 left");
  vi.setSystemTime(start + 62 * MINUTE);
  await expect(send(2)).rejects.toThrow("3 recipients a day, with 1 left");
  vi.setSystemTime(start + DAY + 2 * MINUTE);
  await send(2);
});

test("racing sends stop at the default limit, which a delete and restore does not reset", async () => {
  const { site, id, send } = await addSender();
  const outcomes = await Promise.allSettled(Array.from({ length: 9 }, () => send(100)));
  expect(outcomes.filter(({ status }) => status === "fulfilled")).toHaveLength(5);
  for (const step of ["delete", "restore"]) await site.call(`mailboxes.${step}`, { mailbox: id });
  await expect(send(1)).rejects.toThrow("500 recipients a day");
});

test("a purge waits for the restore period's end, and leaves no rows of the mailbox", async () => {
  const { store, site, id, send } = await addSender({ per_day: 5 });
  const removeMail = vi.fn();
  async function tablesLeft() {
    const tables = await dump(server);
    const names = ["deleted_mailboxes", "send_limits", "send_counts"];
    return names.filter((name) => JSON.stringify(tables[name]).includes(id));
  }
  await send(1);
  await purgeMailbox(store, id, removeMail);
  await site.call("mailboxes.delete", { mailbox: id });
  await purgeMailbox(store, id, removeMail);
  expect(await tablesLeft()).toHaveLength(3);
  expect(removeMail).not.toHaveBeenCalled();

  vi.setSystemTime(Date.now() + 31 * DAY);
  await purgeMailbox(store, id, removeMail);
  expect(await tablesLeft()).toEqual([]);
  expect(removeMail).toHaveBeenCalledExactlyOnceWith(id);
});

test("usage that could not be written is written later", async () => {
  const { store, site, id } = await addSender();
  const onFailure = vi.fn();
  const write = vi.fn((work) => store.write(work)).mockRejectedValueOnce(new Error("down"));
  const usage = new UsageRecorder({ write }, onFailure);
  usage.report(id, 5_000_000_000);
  await vi.waitUntil(() => onFailure.mock.calls.length > 0, 10_000);
  await usage.stop();
  expect((await site.call("mailboxes.get", { mailbox: id })).quota.used).toBe(5_000_000_000);
});
