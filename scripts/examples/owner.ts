import { createServiceAccount } from "../../src/access/service-accounts.ts";
import { newId, now } from "../../src/catalog/rows.ts";
import type { Store } from "../../src/store/store.ts";
import type { ExampleCustomer } from "./customer.ts";

/** A token that holds the whole client, and lives in no account, so that it outlasts any deletion. */
export function addOwner(store: Store, { values }: ExampleCustomer): Promise<string> {
  return store.write(async (db) => {
    const name = String(values.get("customer"));
    const owner = await createServiceAccount(db, { account_id: null, name, expires_at: null });
    await db
      .insertInto("grants")
      .values({
        id: newId(),
        subject_type: "service_account",
        subject_id: owner.id,
        resource_type: "client",
        resource_id: values.get("client_id"),
        kind: "account_owner",
        key: "account_owner",
        created_at: now(),
      })
      .execute();
    return owner.token;
  });
}
