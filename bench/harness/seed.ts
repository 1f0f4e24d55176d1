import { equal } from "node:assert/strict";
import { type Peer, restCaller } from "../../scripts/examples/wire.ts";
import type { Page } from "../../src/catalog/paging.ts";
import type { Boxwright } from "./servers.ts";

const CLIENTS = 10;
/** Four accounts in five are visible to the scoped token. */
const GRANTED_CLIENTS = 8;
const TRADES = ["Sales", "Support", "Billing", "Outreach", "Hiring", "Press", "Partners"];

interface Identified {
  readonly id: string;
}

export interface Fleet {
  /** Holds `account.view` on most clients. */
  readonly agent: Peer;
  /** The first thousand accounts that the agent can see. */
  readonly accountIds: readonly string[];
}

/** Imports accounts that are spread evenly over ten clients. */
export async function importAccounts(
  server: Boxwright,
  count: number,
  clientName = "Client",
): Promise<void> {
  const rows = Array.from({ length: count }, (_, n) => {
    const status = n % 11 === 0 ? "suspended" : "active";
    return `${clientName} ${n % CLIENTS},${TRADES[n % TRADES.length]} ${n},${status}`;
  });
  const csv = ["client,name,status", ...rows].join("\n");
  const { created } = (await server.call("accounts.import_csv", { csv })) as { created: number };
  equal(created, count);
}

/** Fills an empty server with accounts, and makes a scoped token. */
export async function seedFleet(server: Boxwright, accounts: number): Promise<Fleet> {
  await importAccounts(server, accounts);
  const clients = (await server.call("clients.list", {})) as Page<Identified>;
  const granted = clients.items.slice(0, GRANTED_CLIENTS);

  const homes = new Map<string, string | undefined>();
  for (const { id } of granted) {
    const page = (await server.call("accounts.list", { client_id: id })) as Page<Identified>;
    homes.set(id, page.items[0]?.id);
  }
  const [account_id] = homes.values();
  const made = await server.call("auth.service_accounts.create", { account_id, name: "Agent" });
  const { id: subject_id, token } = made as Identified & { token: string };
  for (const [resource_id, account_id] of homes) {
    await server.call("auth.authorizations.grant", {
      account_id,
      grant_kind: "capability",
      capability_key: "account.view",
      subject_type: "service_account",
      subject_id,
      resource_type: "client",
      resource_id,
    });
  }

  const agent = { url: server.url, token };
  const seen = (await restCaller(agent)("accounts.list", { page_size: 1000 })) as Page<Identified>;
  return { agent, accountIds: seen.items.map(({ id }) => id) };
}
