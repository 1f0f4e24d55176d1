import { once } from "node:events";
import { connect } from "node:net";
import { createInterface } from "node:readline";
import { buffer } from "node:stream/consumers";
import { ImapFlow } from "imapflow";
import { createTransport } from "nodemailer";
import { SMTPServer } from "smtp-server";
import { expect } from "vitest";

const host = "127.0.0.1";
const tls = { rejectUnauthorized: false };

export const STRANGER = "stranger@outside.test";

export function smtpClient(port, options = {}) {
  return createTransport({ host, port, tls, name: "client.test", ...options });
}

/** Sends to port 25, as another server would. */
export function receive(mail, to, message = {}) {
  return smtpClient(mail.ports.smtp).sendMail({ from: STRANGER, to, text: "Hello", ...message });
}

/** Sends as a mail client would. `auth` is `{user, pass}`. */
export function submit(mail, { user, pass }, message = {}) {
  const client = smtpClient(mail.ports.submission, { auth: { user, pass }, requireTLS: true });
  return client.sendMail({ from: user, to: STRANGER, text: "Hello", ...message });
}

/** The SMTP reply that refused a send. */
export function replyTo(sending) {
  return sending.then(
    () => "accepted",
    (error) => error.response ?? Promise.reject(error),
  );
}

export async function withImap(mail, { user, pass }, work, options = {}) {
  const port = mail.ports.imaps;
  const auth = { user, pass };
  const client = new ImapFlow({ host, port, secure: true, tls, auth, logger: false, ...options });
  client.on("error", () => {});
  try {
    await client.connect();
    await client.mailboxOpen("INBOX");
    return await work(client);
  } finally {
    await client.logout().catch(() => client.close());
  }
}

let logins = 0;

/** Dovecot slows an address down after a failed login, so each attempt comes from another. */
function freshAddress() {
  return `127.0.0.${2 + (logins++ % 250)}`;
}

/** Whether IMAP and submission let a login in. They must agree. */
export async function canLogIn(mail, { user, pass }) {
  const outcome = (attempt, isRefusal) =>
    attempt.then(
      () => true,
      (error) => (isRefusal(error) ? false : Promise.reject(error)),
    );
  const smtp = { auth: { user, pass }, secure: true, localAddress: freshAddress() };
  const [reads, sends] = await Promise.all([
    outcome(
      inbox(mail, { user, pass }, { tls: { ...tls, localAddress: freshAddress() } }),
      (error) => error.serverResponseCode === "AUTHENTICATIONFAILED",
    ),
    outcome(smtpClient(mail.ports.smtps, smtp).verify(), (error) => error.responseCode === 535),
  ]);
  expect(sends).toBe(reads);
  return reads;
}

/** The source of each message. */
export function inbox(mail, login, options = {}) {
  async function read(client) {
    if (client.mailbox.exists === 0) return [];
    return (await client.fetchAll("1:*", { source: true })).map(({ source }) => `${source}`);
  }
  return withImap(mail, login, read, options);
}

/** Waits until an inbox holds exactly `count` messages, and gives them. */
export async function arrived(mail, login, count = 1) {
  await expect.poll(() => inbox(mail, login)).toHaveLength(count);
  return inbox(mail, login);
}

/** A plain connection, for what no client library will say. `say` gives the reply's last line. */
export async function dialogue(port) {
  const socket = connect(port, host);
  const lines = createInterface({ input: socket })[Symbol.asyncIterator]();
  async function reply() {
    for (;;) {
      const { value = "" } = await lines.next();
      if (!/^(\d{3}-|\* BAD)/.test(value)) return value;
    }
  }
  await reply();
  return {
    say(line) {
      socket.write(`${line}\r\n`);
      return reply();
    },
    close: () => socket.destroy(),
  };
}

/** The rest of the world. It refuses each address in `refused`. */
export async function startRelay() {
  const messages = [];
  const refused = new Set();
  const server = new SMTPServer({
    authOptional: true,
    disableReverseLookup: true,
    disabledCommands: ["STARTTLS"],
    closeTimeout: 100,
    onRcptTo: ({ address }, _, done) => done(refused.has(address) ? new Error("Gone") : null),
    async onData(stream, { envelope }, done) {
      const source = await buffer(stream);
      const to = envelope.rcptTo.map(({ address }) => address);
      messages.push({ from: envelope.mailFrom.address, to, source });
      done();
    },
  }).on("error", () => {});
  await once(server.listen(0, host), "listening");
  const sentTo = (address) => messages.filter(({ to }) => to.includes(address));
  return {
    url: `smtp://${host}:${server.server.address().port}`,
    refused,
    sentTo,
    async arrived(address, count = 1) {
      await expect.poll(() => sentTo(address)).toHaveLength(count);
      return sentTo(address);
    },
    close: () => new Promise((resolve) => server.close(resolve)),
  };
}
