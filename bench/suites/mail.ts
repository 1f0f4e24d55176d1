import { equal, match } from "node:assert/strict";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { existsSync, readdirSync, watch } from "node:fs";
import { connect, type Socket } from "node:net";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { withStore } from "../../src/cli/stored-data.ts";
import { mailboxAddress } from "../../src/mailplane/answers/internal-addresses.ts";
import { netstring } from "../../src/mailplane/protocols/socketmap.ts";
import { installationProblems } from "../../src/mailplane/servers/installation.ts";
import { PATHS } from "../../src/mailplane/servers/plan.ts";
import { type Bench, figure } from "../harness/bench.ts";
import { type Contender, repeatFor } from "../harness/contender.ts";
import { startMailServer } from "../harness/mail-server.ts";
import { addCustomer } from "../harness/seed-mail.ts";
import { type Boxwright, startBoxwright } from "../harness/servers.ts";
import { type Site, type StaticMailbox, switchToStaticTables } from "../rivals/static-tables.ts";

const CUSTOMERS = 40;
const WAIT_MS = 60_000;
const MESSAGE = `Subject: Figures\r\n\r\n${`${"word ".repeat(15)}\r\n`.repeat(50)}.\r\n`;

export default async function mail(bench: Bench): Promise<void> {
  if (process.getuid?.() !== 0 || installationProblems().length > 0) {
    console.log("\nNot run: it needs root, Postfix and Dovecot.");
    return;
  }
  await using smallServer = await startBoxwright();
  await using bigServer = await startBoxwright();
  await using small = await openSite(smallServer, 3000);
  await using big = await openSite(bigServer, bench.scaled(300_000));
  const among = ({ mailboxes }: Site) => `${figure(mailboxes.length)} mailboxes`;

  await bench.time("Postfix's lookup of a random recipient", {
    connections: 1,
    contenders: [small, big].map((site) => lookups(among(site), site)),
  });

  await using plainServer = await startBoxwright();
  await using plain = await openSite(plainServer, 3000);
  using _plain = await switchToStaticTables(plain, { checksQuota: false });
  await using checkingServer = await startBoxwright();
  await using checking = await openSite(checkingServer, 3000);
  using _checking = await switchToStaticTables(checking, { checksQuota: true });
  await bench.time("A 4 KB message, from connecting to its file in the mailbox", {
    connections: 8,
    contenders: [
      deliveries(`static tables, ${among(plain)}`, plain),
      deliveries(`static tables and a quota check, ${among(checking)}`, checking),
      ...[small, big].map((site) => deliveries(`Boxwright, ${among(site)}`, site)),
    ],
  });
}

async function openSite(server: Boxwright, size: number): Promise<Site & AsyncDisposable> {
  for (let n = 0; n < CUSTOMERS; n++) {
    await addCustomer(server, `customer-${n}`, Math.ceil(size / CUSTOMERS));
  }
  const dataDir = server.folder;
  const mailboxes = await withStore({ dataDir }, async (store) => {
    // No DNS server answers here.
    await store.write((db) => db.updateTable("domains").set({ status: "active" }).execute());
    return store.reader.selectFrom("mailboxes").select(["id", "address"]).execute();
  });
  const mail = await startMailServer({ dataDir });
  return { folder: dataDir, mail, mailboxes, [Symbol.asyncDispose]: mail[Symbol.asyncDispose] };
}

/** Each reply here is short enough to come in one piece. */
async function exchange(socket: Socket, request: string): Promise<string> {
  socket.write(request);
  return String((await once(socket, "data"))[0]);
}

function lookups(name: string, { folder, mailboxes }: Site): Contender {
  async function run(seconds: number) {
    const socket = connect(join(folder, "mail", PATHS.tables));
    async function lookUp(): Promise<void> {
      const { id, address } = mailboxes[randomInt(mailboxes.length)] as StaticMailbox;
      const reply = await exchange(socket, netstring(`recipients ${address}`));
      equal(reply, netstring(`OK ${mailboxAddress(id)}`));
    }
    return repeatFor(seconds, [lookUp]).finally(() => socket.destroy());
  }
  return { name, run, answer: () => run(0) };
}

/** Each connection has a mailbox of its own, and waits for each message to appear there. */
function deliveries(name: string, { folder, mail, mailboxes }: Site): Contender {
  async function send({ address }: StaticMailbox): Promise<void> {
    const socket = connect(mail.ports.smtp, "127.0.0.1");
    const envelope = [
      "HELO bench.test",
      "MAIL FROM:<a@bench.test>",
      `RCPT TO:<${address}>`,
      "DATA",
    ];
    for (const request of ["", ...envelope.map((line) => `${line}\r\n`), MESSAGE, "QUIT\r\n"]) {
      match(await exchange(socket, request), /^[23]/);
    }
    socket.destroy();
  }

  async function watchInbox(mailbox: StaticMailbox) {
    const path = join(folder, "mail", PATHS.mailboxes, mailbox.id, "Maildir", "new");
    if (!existsSync(path)) {
      await send(mailbox);
      const deadline = Date.now() + WAIT_MS;
      while (!(existsSync(path) && readdirSync(path).length > 0) && Date.now() < deadline)
        await pause(20);
    }
    const inbox = watch(path);
    const arrival = () => once(inbox, "change", { signal: AbortSignal.timeout(WAIT_MS) });
    return { inbox, deliver: () => Promise.all([arrival(), send(mailbox)]) };
  }

  async function run(seconds: number, connections: number) {
    const watched = await Promise.all(mailboxes.slice(0, connections).map(watchInbox));
    const timing = await repeatFor(
      seconds,
      watched.map(({ deliver }) => deliver),
    );
    for (const { inbox } of watched) inbox.close();
    return timing;
  }
  return { name, run, answer: () => run(0, 1) };
}
