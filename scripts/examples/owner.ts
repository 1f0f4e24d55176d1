import { createServiceAccount } from "../../src/access/service-accounts.ts";
import { startUserSession } from "../../src/access/sessions.ts";
import { generateSecret, storeToken } from "../../src/access/tokens.ts";
import { createUser } from "../../src/access/users.ts";
import type { CatalogFunction } from "../../src/catalog/declare.ts";
import {
  type Db,
  hashChosenPassword,
  newId,
  now,
  type Row,
  secondsFromNow,
} from "../../src/catalog/rows.ts";
import type { Store } from "../../src/store/store.ts";
import type { ExampleCustomer } from "./customer.ts";

/** The one that examples give as a user's present password. */
const PASSWORD = "a long first password";

type Holder = Pick<Row<"grants">, "subject_type" | "subject_id"> & { token: string };

/**
 * A token for calling `fn` that holds the whole client, and lives in no account, so that it outlasts
 * any deletion. It is a user's login where `fn` takes one.
 */
export function addOwner(
  store: Store,
  { values }: ExampleCustomer,
  fn: CatalogFunction,
): Promise<string> {
  return store.write(async (db) => {
    const add = fn.access.takesLogin ? addLoggedInUser : addServiceAccount;
    const { token, subject_type, subject_id } = await add(db, String(values.get("customer")));
    await db
      .insertInto("grants")
      .values({
        id: newId(),
        subject_type,
        subject_id,
        resource_type: "client",
        resource_id: values.get("client_id"),
        kind: "account_owner",
        key: "account_owner",
        created_at: now(),
      })
      .execute();
    if (subject_type === "user") values.set("connection_id", await addConnection(db, subject_id));
    return token;
  });
}

async function addServiceAccount(db: Db, name: string): Promise<Holder> {
  const { id, token } = await createServiceAccount(db, {
    account_id: null,
    name,
    expires_at: null,
  });
  return { subject_type: "service_account", subject_id: id, token };
}

async function addLoggedInUser(db: Db, name: string): Promise<Holder> {
  const facts = {
    email: `owner@${name}.example`,
    password_hash: await hashChosenPassword(PASSWORD),
  };
  return startUserSession(db, await createUser(db, { ...facts, added_by: "operator" }));
}

/** No function makes one, since consent is given in a browser. */
async function addConnection(db: Db, subject_id: string): Promise<string> {
  const client = { id: newId(), created_at: now(), expires_at: secondsFromNow(3600) };
  const { id: client_id, created_at, expires_at } = client;
  const redirect_uri = "http://127.0.0.1/callback";
  const registration = { name: "Desktop agent", redirect_uris: JSON.stringify([redirect_uri]) };
  await db
    .insertInto("oauth_clients")
    .values({ ...client, ...registration, auth_method: "none" })
    .execute();
  const holder = { subject_type: "user", subject_id } as const;
  const id = await storeToken(db, generateSecret("bwo"), { kind: "oauth", ...holder, expires_at });
  await db
    .insertInto("oauth_connections")
    .values({ id, client_id, redirect_uri, created_at })
    .execute();
  return id;
}
