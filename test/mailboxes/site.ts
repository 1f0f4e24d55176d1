import { randomUUID } from "node:crypto";
import { addTenant } from "../support/tenants.ts";

/** A tenant with one domain, and shorthands that call as its owner inside its account. */
export async function addSite(server, { verified = true } = {}) {
  const tenant = await addTenant(server);
  const account_id = tenant.account.id;
  const inAccount = (caller) => (name, values) => caller.call(name, { account_id, ...values });
  const call = inAccount(tenant.owner);

  /** Verifying through DNS has tests of its own. */
  async function addDomain(name = `${randomUUID().slice(0, 8)}.test`, active = true) {
    const domain = await call("domains.add", { domain: name });
    const activate = (db) =>
      db.updateTable("domains").set({ status: "active" }).where("id", "=", domain.id).execute();
    if (active) await server.runtime.store.write(activate);
    return domain;
  }

  const domain = await addDomain(undefined, verified);
  const at = (localPart) => `${localPart}@${domain.name}`;
  const addMailbox = (local_part, name = domain.name) =>
    call("mailboxes.add", { domain: name, local_part, first_name: "First", last_name: "Last" });
  const deliveries = async (address) => (await call("routing.explain", { address })).deliver_to;
  return { ...tenant, account_id, domain, call, inAccount, at, addDomain, addMailbox, deliveries };
}

export function on(resource_type, { id }, capability_key) {
  return { resource_type, resource_id: id, capability_key };
}
