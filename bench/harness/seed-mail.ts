import type { Peer } from "../../scripts/examples/wire.ts";
import type { Boxwright } from "./servers.ts";

export interface Customer {
  readonly account_id: string;
  /** Pending, since no DNS server answers here. */
  readonly domain: string;
  /** Owns this account alone. */
  readonly agent: Peer;
}

/** Mailboxes `u0`, `u1` and so on, every tenth with an alias. */
export function staffFile(domain: string, count: number, prefix = "u"): string {
  const rows = Array.from({ length: count }, (_, n) => {
    const alias = n % 10 === 0 ? `${prefix}${n}.alias@${domain}` : "";
    return `${prefix}${n}@${domain},First ${n},Last ${n},${alias}`;
  });
  return ["email,first_name,last_name,aliases", ...rows].join("\n");
}

export async function addCustomer(
  server: Boxwright,
  name: string,
  mailboxes: number,
): Promise<Customer> {
  const make = async (fn: string, values: Record<string, unknown>) =>
    (await server.call(fn, values)) as { id: string; token: string };

  const client = await make("clients.add", { name });
  const { id: account_id } = await make("accounts.add", { client_id: client.id, name });
  const domain = `${name}.test`;
  await make("domains.add", { account_id, domain });
  await make("mailboxes.import_csv", { account_id, csv: staffFile(domain, mailboxes) });

  const { id: subject_id, token } = await make("auth.service_accounts.create", {
    account_id,
    name,
  });
  const subject = { subject_type: "service_account", subject_id };
  await make("auth.authorizations.grant", { account_id, grant_kind: "account_owner", ...subject });
  return { account_id, domain, agent: { url: server.url, token } };
}
