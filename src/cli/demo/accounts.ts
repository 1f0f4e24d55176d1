import type { SampleCall } from "./fill.ts";

/** The id in the published examples, which use it for both a client and an account. */
export const PUBLISHED_ID = "3c90c3cc-0d44-4b50-8888-8dd25736052a";

const CUSTOMERS = {
  "Alder Outdoor": { "Alder Sales": "active", "Alder Support": "active", "Alder Outlet": "closed" },
  "Harbour Books": { "Harbour Shop": "active", "Harbour Events": "suspended" },
  "Juniper Dental": { "Juniper Clinics": "active" },
  "Müller & Söhne": { "Müller Werkstatt": "active", "Müller Export": "active" },
};

/** Returns each account's id by its name. */
export async function addSampleAccounts(call: SampleCall): Promise<Map<string, string>> {
  const ids = new Map<string, string>();
  for (const [customer, accounts] of Object.entries(CUSTOMERS)) {
    const firstId = () => (ids.size === 0 ? PUBLISHED_ID : undefined);
    const client = await call("clients.add", { name: customer, id: firstId() });
    for (const [name, status] of Object.entries(accounts)) {
      const account = await call("accounts.add", {
        client_id: client.id,
        name,
        status,
        id: firstId(),
      });
      ids.set(name, account.id);
    }
  }
  return ids;
}
