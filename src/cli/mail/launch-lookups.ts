import { fork } from "node:child_process";
import { fileURLToPath } from "node:url";
import type { Logger } from "pino";
import { SetupError } from "../../errors/setup-error.ts";
import type { Launched } from "../../mailplane/servers/keep-running.ts";
import {
  publishLoginEndpoint,
  removeMail,
  withdrawLoginEndpoint,
} from "../../mailplane/servers/mail-folder.ts";
import type { FromLookups, LookupSettings, Removed } from "./lookup-messages.ts";
import { closeRevokedSessions } from "./revoked-sessions.ts";

export function launchLookups(settings: LookupSettings, log: Logger): Launched {
  const file = fileURLToPath(import.meta.resolve("#dist/mail-lookups.js"));
  const child = fork(file, { detached: true, stdio: ["ignore", "ignore", "inherit", "ipc"] });
  child.send(settings);
  child.on("exit", withdrawLoginEndpoint);
  closeRevokedSessions(child, log);

  function remove(mailboxId: string): void {
    const reply = (removed: Removed) => child.send(removed);
    removeMail(mailboxId).then(
      () => reply({ mailboxId }),
      (error: Error) => reply({ mailboxId, failure: error.message }),
    );
  }

  const ready = new Promise<void>((resolve, reject) => {
    child.on("close", () => reject(new SetupError("The lookup service ended as it started.")));
    child.on("message", (message: FromLookups) => {
      if ("failed" in message) reject(new SetupError(message.failed));
      else if ("removeMailOf" in message) remove(message.removeMailOf);
      else if ("ready" in message) resolve(publishLoginEndpoint(message.ready));
    });
  });
  return { child, ready };
}
