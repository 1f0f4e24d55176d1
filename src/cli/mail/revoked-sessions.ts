import type { ChildProcess } from "node:child_process";
import type { Logger } from "pino";
import { closeSessions, openSessions } from "../../mailplane/servers/imap-sessions.ts";
import type { FromLookups, OpenSessions } from "./lookup-messages.ts";

const CHECK_EVERY_MS = 4000;

/**
 * Dovecot checks a password once, at login. So for as long as the lookup process lives, it is asked
 * which of the open sessions have been revoked since.
 */
export function closeRevokedSessions(lookups: ChildProcess, log: Logger): void {
  let open = new Set<string>();

  async function ask(): Promise<void> {
    const question: OpenSessions = { sessions: await openSessions() };
    open = new Set(question.sessions);
    if (open.size > 0) lookups.send(question);
  }

  async function close(names: readonly string[]): Promise<void> {
    // Root acts only on names that Dovecot itself gave.
    for (const session of names.filter((name) => open.has(name))) {
      await closeSessions(session).then(
        () => log.info({ session }, "closed a revoked session"),
        (err) => log.warn({ err, session }, "could not close a revoked session"),
      );
    }
  }

  const timer = setInterval(() => {
    ask().catch((err) => log.warn({ err }, "could not list the open sessions"));
  }, CHECK_EVERY_MS);
  lookups.on("close", () => clearInterval(timer));
  lookups.on("message", (message: FromLookups) => {
    if ("revoked" in message) close(message.revoked);
  });
}
