import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import type { Logger } from "pino";
import type { Keyring } from "../store/keyring.ts";
import type { Store } from "../store/store.ts";
import { forwardingFilter } from "./answers/forwarding.ts";
import { dovecotQuestions } from "./answers/logins.ts";
import { quotaPolicy } from "./answers/quota.ts";
import { Srs } from "./answers/srs.ts";
import { submissionFilter } from "./answers/submission.ts";
import { postfixTables } from "./answers/tables.ts";
import { type Conversation, converse } from "./protocols/frames.ts";
import { loginServer } from "./protocols/login-http.ts";
import { Milter } from "./protocols/milter.ts";
import { policyServer } from "./protocols/policy.ts";
import { socketmap } from "./protocols/socketmap.ts";
import { usageDict } from "./protocols/usage-dict.ts";
import { PATHS } from "./servers/plan.ts";
import { UsageRecorder } from "./usage.ts";

/** Where Dovecot asks about logins. Both change at each start. */
export interface LoginEndpoint {
  readonly port: number;
  readonly secret: string;
}

export interface Lookups {
  readonly endpoint: LoginEndpoint;
  /** Writes what is still held in memory. The listeners end with the process. */
  finish(): Promise<void>;
}

/** Answers Postfix and Dovecot from the database, on sockets under the current folder. */
export async function serveLookups(store: Store, keyring: Keyring, log: Logger): Promise<Lookups> {
  const onFailure = (err: unknown) => log.warn({ err }, "a lookup failed, so mail is delayed");

  async function listen<Frame>(path: string, begin: () => Conversation<Frame>): Promise<void> {
    const server = createServer((socket) => {
      converse(socket, begin()).catch((err) => log.warn({ err, path }, "dropped a connection"));
    });
    rmSync(path, { force: true });
    // The socket's folder decides who reaches it.
    await once(server.listen({ path, readableAll: true, writableAll: true }), "listening");
  }

  const srs = new Srs(keyring.derive("srs"));
  const tables = postfixTables(store.reader, srs);
  const usage = new UsageRecorder(store, (err) => log.warn({ err }, "could not record usage"));
  await listen(PATHS.tables, () => socketmap(tables, onFailure));
  await listen(PATHS.quota, () => policyServer(quotaPolicy(store.reader), onFailure));
  await listen(PATHS.submission, () => new Milter(submissionFilter(store, keyring), onFailure));
  await listen(PATHS.forwarding, () => new Milter(forwardingFilter(srs), onFailure));
  await listen(PATHS.usage, () => usageDict((user, bytes) => usage.report(user, bytes)));

  const secret = randomBytes(32).toString("hex");
  const logins = loginServer(secret, dovecotQuestions(store.reader), onFailure);
  await once(logins.listen(0, "127.0.0.1"), "listening");
  const { port } = logins.address() as AddressInfo;
  return { endpoint: { port, secret }, finish: () => usage.stop() };
}
