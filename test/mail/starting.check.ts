import { execFileSync, spawnSync } from "node:child_process";
import { X509Certificate } from "node:crypto";
import { once } from "node:events";
import { chmodSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { connect } from "node:tls";
import { describe, expect, onTestFinished, test } from "vitest";
import { CLI } from "../../bench/harness/servers.ts";
import { accepts } from "../../src/mailplane/servers/mail-folder.ts";
import { requireUser } from "../../src/mailplane/servers/system.ts";
import { freshLocation, POSTGRES_URL } from "../support/database.ts";
import { startTestServer } from "../support/server.ts";
import { arrived, receive, submit } from "./clients.ts";
import { addSite, secondDataFolder, useWorld } from "./world.ts";

const world = useWorld({ mail: false });
const ALL_OFF = ["smtp", "submission", "smtps", "imap", "imaps"].flatMap((name) => [
  `--${name}-port`,
  "0",
]);

const uidOf = (pid) => Number(/^Uid:\t(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]);
const isListening = (port) => accepts({ host: "127.0.0.1", port });

/** What a start that must fail says. */
function refusal(flags, env = {}) {
  const words = [CLI, "mail", "serve", "--outbound", "off", ...ALL_OFF, ...flags];
  const { status, stderr } = spawnSync(process.execPath, words, {
    env,
    encoding: "utf8",
    timeout: 30_000,
  });
  expect(status, stderr).toBeGreaterThan(0);
  return stderr;
}

/** A stopped control plane's data folder, named `name`, with one mailbox. */
async function restingFolder(name) {
  const { dataDir: parent, databaseUrl, remove } = await freshLocation();
  onTestFinished(remove);
  const location = { dataDir: join(parent, name), databaseUrl };
  const server = await startTestServer({
    ...location,
    mailHost: "mail.test",
    dnsServers: [world.dns.address],
  });
  const ann = await (await addSite({ ...world, server })).addMailbox("ann");
  await server.close();
  return { parent, location, ann };
}

async function carriesMail(mail, ann, count = 1) {
  await submit(mail, ann, { to: ann.user });
  await arrived(mail, ann, count);
}

/** A folder for the `PATH`, in which `program` is a script. */
function standIn(folder, program, script) {
  mkdirSync(join(folder, "bin"), { recursive: true });
  writeFileSync(join(folder, "bin", program), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  return { PATH: join(folder, "bin") };
}

describe("the data folder", () => {
  test("may be root's, closed, and at a long and odd path", async () => {
    const { location, ann } = await restingFolder(`it's a $folder, ${"long ".repeat(30)}`);
    const mail = await world.startMail(location);
    await carriesMail(mail, ann);
    expect(uidOf(mail.pidOf("lookups"))).toBe(requireUser("nobody").uid);
    expect(statSync(location.dataDir).mode & 0o777).toBe(0o700);
    expect(await mail.stop()).toBe(0);
  });

  test("may be another user's, who then owns the lookup service and all of SQLite's files", async () => {
    const { parent, location, ann } = await restingFolder("data");
    execFileSync("chown", ["-R", "54321:54321", parent]);
    const mail = await world.startMail(location);
    await carriesMail(mail, ann);
    expect(uidOf(mail.pidOf("lookups"))).toBe(54321);
    const files = readdirSync(location.dataDir).filter((name) => name !== "mail");
    expect(files).toHaveLength(POSTGRES_URL ? 1 : 4);
    for (const name of files) expect(statSync(join(location.dataDir, name)).uid).toBe(54321);
  });

  test("is passed through, but shows nothing, where mounting is forbidden", async () => {
    const { parent, location, ann } = await restingFolder("data");
    const env = standIn(parent, "unshare", "exit 1");
    await expect(world.startMail({ ...location, env })).rejects.toThrow(`chmod o+x ${parent}`);
    chmodSync(parent, 0o711);
    await carriesMail(await world.startMail({ ...location, env }), ann);

    const canRead = (user, path) =>
      spawnSync("test", ["-r", join(location.dataDir, path)], requireUser(user)).status === 0;
    expect(canRead("mail", `mail/mailboxes/${ann.id}`)).toBe(true);
    for (const user of ["mail", "postfix", "nobody"]) {
      const secrets = [
        ".",
        "boxwright.db",
        "secret.key",
        "mail/config/tls.key",
        "mail/config/login-endpoint",
      ];
      expect(secrets.filter((path) => canRead(user, path))).toEqual([]);
    }
    const closed = [
      "mail/mailboxes",
      "mail/for-postfix/tables",
      "mail/for-dovecot/usage",
      "mail/dovecot/lmtp",
    ];
    expect(closed.filter((path) => canRead("nobody", path))).toEqual([]);
  });
});

test.each(["SIGTERM", "SIGKILL"])("after %s the servers end, and start again", async (signal) => {
  const dataDir = secondDataFolder(world);
  const ann = await (await addSite(world)).addMailbox("ann");
  const first = await world.startMail({ dataDir });
  const { ports } = first;
  await receive(first, ann.user);
  await expect(world.startMail({ dataDir })).rejects.toThrow(/Another "boxwright mail serve"/);
  await first.stop(signal);

  const second = await world.startMail({ dataDir, ports });
  await carriesMail(second, ann, 2);
  await second.stop(signal);
  for (const port of Object.values(ports)) await expect.poll(() => isListening(port)).toBe(false);
});

test.skipIf(POSTGRES_URL)("a backup restores as docs/deploy.md says", async () => {
  const { parent, location, ann } = await restingFolder("data");
  const first = await world.startMail(location);
  await carriesMail(first, ann);

  const dataDir = join(parent, "restored");
  const script = `mkdir restored && "$0" "$1" backup restored/boxwright.db --data-dir data &&
    cp -p data/secret.key restored && tar -C data -cf mail.tar mail/mailboxes &&
    tar -C restored -xpf mail.tar`;
  execFileSync("sh", ["-c", script, process.execPath, CLI], { cwd: parent });
  await carriesMail(await world.startMail({ dataDir }), ann, 2);
});

test("a given certificate is served, and port 0 is off", async () => {
  const dataDir = secondDataFolder(world);
  const first = await world.startMail({ dataDir, flags: ["--mail-host", "given.test"] });
  expect(first.output()).toContain("self-signed");
  await first.stop();

  const [cert, key] = ["crt", "key"].map(
    (kind) => `${dataDir}/mail/self-signed/given.test.${kind}`,
  );
  const off = { smtp: 0, submission: 0, imap: 0 };
  const { ports } = await world.startMail({
    dataDir,
    ports: off,
    flags: ["--tls-cert", cert, "--tls-key", key],
  });
  for (const port of [ports.smtps, ports.imaps]) {
    const ca = readFileSync(cert);
    const socket = connect({ host: "127.0.0.1", port, servername: "given.test", ca });
    await once(socket, "secureConnect");
    expect(socket.getPeerX509Certificate().raw).toEqual(new X509Certificate(ca).raw);
    socket.destroy();
  }
  expect(readFileSync(`${dataDir}/mail/config/master.cf`, "utf8").match(/ inet /g)).toHaveLength(1);
});

describe("a start that cannot work", () => {
  test("names every problem with its remedy", () => {
    const folder = secondDataFolder(world);
    standIn(folder, "postconf", "exit 127");
    const env = standIn(folder, "dovecot", "echo '2.4.1 (7d8c0e5759)'");
    const { port } = new URL(world.server.url);
    const flags = ["--data-dir", join(folder, "none"), "--smtp-port", port, "--tls-cert", CLI];
    expect(refusal(flags, env).trim().split("\n")).toEqual([
      expect.stringContaining("apt-get install postfix"),
      expect.stringContaining("Dovecot 2.4.1 is not supported"),
      expect.stringContaining("There is no database"),
      expect.stringContaining("--tls-key"),
      expect.stringContaining(`Port ${port} on 127.0.0.1 is already in use`),
    ]);
  });

  test("refuses a mail folder that another user could change", async () => {
    const dataDir = secondDataFolder(world);
    mkdirSync(join(dataDir, "mail"));
    execFileSync("chown", ["54321", join(dataDir, "mail")]);
    await expect(world.startMail({ dataDir })).rejects.toThrow("only root may change it");
  });

  test("refuses the wrong key", async () => {
    const flags = ["--secret-key", "0".repeat(64)];
    await expect(world.startMail({ flags })).rejects.toThrow(
      /error: The secret key .* fingerprint/,
    );
  });

  test.each([
    ["--listen", "127.0.0.1\nmynetworks = 0.0.0.0/0"],
    ["--outbound", "smtp://user:password@127.0.0.1:25"],
    ["--spam-milter", "127.0.0.1:1, unix:/x"],
    ["--mail-host", "$myorigin"],
  ])("keeps stray text in %s out of the settings", (flag, text) => {
    expect(refusal([flag, text])).toContain(`error: ${flag} must be`);
  });
});
