import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { mkdtempSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { startMailServer } from "../../bench/harness/mail-server.ts";
import { CLI } from "../../bench/harness/servers.ts";
import { addActiveDomain, startDnsServer } from "../support/dns.ts";
import { startTestServer } from "../support/server.ts";
import { addTenant } from "../support/tenants.ts";
import { startRelay } from "./clients.ts";

/** The control plane, its DNS, a relay and, unless `mail` is false, the mail servers. */
export function useWorld({ mail = true } = {}) {
  const world = {
    /** Another instance, which ends with the test. */
    async startMail(options = {}) {
      const started = await startMailServer({ ...world.server.location, ...options });
      onTestFinished(() => started.stop());
      return started;
    },
  };
  beforeAll(async () => {
    world.dns = await startDnsServer();
    world.relay = await startRelay();
    world.server = await startTestServer({
      mailHost: "mail.boxwright.test",
      dnsServers: [world.dns.address],
      smtpUrl: world.relay.url,
    });
    const flags = ["--outbound", world.relay.url];
    if (mail) world.mail = await startMailServer({ ...world.server.location, flags });
  });
  afterAll(async () => {
    await world.mail?.stop();
    if (process.env.MAIL_LOG) console.log(world.mail?.output());
    for (const part of [world.server, world.relay, world.dns]) await part?.close();
  });
  return world;
}

export const unique = (suffix) => `${randomUUID().slice(0, 8)}${suffix}`;

/** A tenant with a verified domain, and shorthands that call as the operator in its account. */
export async function addSite({ server, dns, relay }) {
  const { id: account_id } = (await addTenant(server)).account;
  const call = (name, values) => server.operator.call(name, { account_id, ...values });
  const addDomain = (more) => addActiveDomain(server, dns, account_id, unique(".test"), more);
  const domain = await addDomain();

  /** Gives `{id, user, pass}`, which also serves as a login. */
  async function addMailbox(local_part, name = domain.name) {
    const person = { first_name: "First", last_name: "Last" };
    const { id, primary_email } = await call("mailboxes.add", {
      domain: name,
      local_part,
      ...person,
    });
    const { password } = await call("mailboxes.reset_password", { mailbox: id });
    return { id, user: primary_email, pass: password };
  }

  /** Forwards the domain's mail to an outside address, which confirms by its letter's link. */
  async function forwardOutside(target_email) {
    await call("forwarding.add", { domain: domain.name, target_email });
    const [letter] = await relay.arrived(target_email);
    const text = `${letter.source}`.replaceAll("=\r\n", "").replaceAll("=3D", "=");
    const link = new URL(/http:\S+/.exec(text)[0]);
    const body = link.searchParams;
    const response = await fetch(link.origin + link.pathname, { method: "POST", body });
    expect(response.status).toBe(200);
  }

  const at = (localPart) => `${localPart}@${domain.name}`;
  const addAlias = ({ id }, alias) => call("mailboxes.aliases.create", { mailbox: id, alias });
  return { account_id, domain, call, at, addDomain, addMailbox, addAlias, forwardOutside };
}

/** What `mail queue` lists. */
export async function queued(dataDir, ...flags) {
  const words = [CLI, "mail", "queue", "--data-dir", dataDir, "--json", ...flags];
  const { stdout } = await promisify(execFile)(process.execPath, words, { env: {} });
  return stdout.split("\n").flatMap((line) => (line ? JSON.parse(line) : []));
}

/** Once nothing is queued, a message that has not arrived never will. */
export async function settled({ server }) {
  await expect.poll(() => queued(server.location.dataDir)).toEqual([]);
}

/** Another machine's data folder: the same database and key, and mail of its own. */
export function secondDataFolder({ server }) {
  const { dataDir } = server.location;
  const second = mkdtempSync(join(dataDir, "second-"));
  for (const name of ["boxwright.db", "secret.key"])
    symlinkSync(join(dataDir, name), join(second, name));
  return second;
}
