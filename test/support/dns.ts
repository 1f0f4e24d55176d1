import { afterAll, beforeAll, beforeEach } from "vitest";
import { startDnsServer } from "./dns-server.ts";
import { startTestServer } from "./server.ts";

export { startDnsServer };

/** Like `useServer`, with a DNS server of its own and a mail host. Gives `{server, dns}`. */
export function useServerWithDns(settings = {}) {
  const dns = {} as Awaited<ReturnType<typeof startDnsServer>>;
  const server = {} as Awaited<ReturnType<typeof startTestServer>>;
  beforeAll(async () => {
    Object.assign(dns, await startDnsServer());
    const own = { mailHost: "mail.boxwright.test", dnsServers: [dns.address] };
    Object.assign(server, await startTestServer({ ...own, ...settings }));
  });
  beforeEach(() => dns.recover());
  afterAll(async () => {
    await server.close?.();
    await dns.close?.();
  });
  return { server, dns };
}

/** Adds a domain, publishes all its records and verifies it. */
export async function addActiveDomain(server, dns, account_id, name, more = {}) {
  const { call } = server.operator;
  const added = await call("domains.add", { account_id, domain: name, ...more });
  dns.publish(added.dns_records);
  const domain = await call("domains.verify", { account_id, domain: name });
  if (domain.status !== "active") throw new Error(`${name} stayed ${domain.status}.`);
  return domain;
}
