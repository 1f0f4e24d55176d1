import { on, once } from "node:events";
import { JobRunner } from "../../jobs/runner.ts";
import { revokedAmong } from "../../mailplane/answers/sessions.ts";
import { serveLookups } from "../../mailplane/lookups.ts";
import { purgeMailbox } from "../../mailplane/purge.ts";
import type { SystemUser } from "../../mailplane/servers/system.ts";
import { openKeyring } from "../../store/open-keyring.ts";
import { openStore } from "../../store/open-store.ts";
import { nextStopSignal, openLog } from "../long-running.ts";
import type { FromLookups, LookupSettings, OpenSessions, Removed } from "./lookup-messages.ts";

// The lookup process. It is built as one file, so that all its code is loaded while it is still
// root: the user that it becomes may be unable to read the installation.

const STOP_MS = 2000;

const stopped = Promise.race([nextStopSignal(), once(process, "disconnect")]);
stopped.then(() => setTimeout(() => process.exit(1), STOP_MS));

try {
  const [settings] = await once(process, "message");
  await serve(settings);
  process.exit(0);
} catch (error) {
  await tell({ failed: (error as Error).message });
  process.exit(1);
}

async function serve(settings: LookupSettings): Promise<void> {
  const log = openLog(settings.logLevel).child({ program: "lookups" });
  // As the folder's owner, every file that SQLite makes suits `boxwright serve` too. A folder that
  // is root's is opened first, and the open files go on working.
  if (settings.ownsData) become(settings.user);
  const store = await openStore(settings);
  const lookups = await serveLookups(store, await openKeyring(store, settings), log);
  if (!settings.ownsData) {
    // The writer opens SQLite's log only at its first transaction.
    await store.write(async () => {});
    become(settings.user);
  }

  const purge = (payload: unknown) =>
    purgeMailbox(store, (payload as { mailbox_id: string }).mailbox_id, removeMail);
  const jobs = new JobRunner(store, { "mailbox.purge": purge }, log);
  jobs.start();
  process.on("message", (message: OpenSessions | Removed) => {
    if (!("sessions" in message)) return;
    revokedAmong(store.reader, message.sessions).then(
      (revoked) => tell({ revoked }),
      (err) => log.warn({ err }, "could not check the open sessions"),
    );
  });
  await tell({ ready: lookups.endpoint });

  await stopped;
  await Promise.all([lookups.finish(), jobs.stop()]);
  await store.close();
}

function become({ uid, gid }: SystemUser): void {
  process.setgroups?.([]);
  process.setgid?.(gid);
  process.setuid?.(uid);
}

function tell(message: FromLookups): Promise<unknown> {
  return new Promise((resolve) => process.send?.(message, resolve));
}

/** Only the mail user can, and only root can become that. */
async function removeMail(mailboxId: string): Promise<void> {
  const replies = on(process, "message") as AsyncIterable<[Removed]>;
  await tell({ removeMailOf: mailboxId });
  for await (const [reply] of replies) {
    if (reply.mailboxId !== mailboxId) continue;
    if (reply.failure) throw new Error(reply.failure);
    return;
  }
}
