import { sql } from "kysely";
import { z } from "zod";
import type { Condition } from "../../access/visibility.ts";
import { Time, word } from "../../catalog/fields.ts";
import type { Listing } from "../../catalog/paging.ts";
import { type Db, insertAll, newId, now, type Row } from "../../catalog/rows.ts";
import { named } from "../names.ts";

export const Account = z
  .strictObject({
    client: z
      .strictObject({ id: z.string(), name: z.string() })
      .describe("The client that the account belongs to"),
    created_at: Time.describe("When it was added"),
    id: z.string().describe("The account's UUID"),
    name: z.string().describe("The name that people see"),
    status: z.string().describe("Where it is in its life: active, suspended or closed"),
    updated_at: Time.describe("When it last changed"),
  })
  .meta({ title: "Account" });

export const AccountStatus = word(["active", "suspended", "closed"]);

export type AccountRow = Omit<Row<"accounts">, "name_key"> & { client_name: string };

export function presentAccount(row: AccountRow): z.input<typeof Account> {
  return {
    client: { id: row.client_id, name: row.client_name },
    created_at: row.created_at,
    id: row.id,
    name: row.name,
    status: row.status,
    updated_at: row.updated_at,
  };
}

interface Filters {
  readonly client_id?: string | null | undefined;
  readonly status?: string | null | undefined;
}

export function accountListing(
  db: Db,
  visible: Condition,
  { client_id, status }: Filters = {},
): Required<Omit<Listing<"accounts", AccountRow, z.input<typeof Account>>, "newestFirst">> {
  let from = db.selectFrom("accounts");
  if (client_id) from = from.where("client_id", "=", client_id);
  if (typeof status === "string") {
    from = from.where("status", "=", status as AccountRow["status"]);
    // Only the rare statuses are indexed, and the planner needs telling that this is one of them.
    if (status !== "active") from = from.where(sql<boolean>`status <> 'active'`);
  }
  return {
    table: "accounts",
    from: from.where(visible),
    // The `case` hides the indexes that `visible` would be answered from.
    dense: from.where(sql<boolean>`case when ${visible} then true end`),
    select: (accounts) =>
      accounts
        .select(["id", "client_id", "name", "status", "created_at", "updated_at"])
        .select((row) =>
          row
            .selectFrom("clients")
            .select("clients.name")
            .whereRef("clients.id", "=", "accounts.client_id")
            .$asScalar()
            .$notNull()
            .as("client_name"),
        ),
    present: (rows) => rows.map(presentAccount),
    project: presentAccount,
  };
}

/** Each account starts with a default workspace. */
export async function insertAccounts(db: Db, accounts: readonly Row<"accounts">[]): Promise<void> {
  const name = named("Default");
  const workspaces = accounts.map(({ id, created_at, updated_at }) => {
    return { id: newId(), account_id: id, ...name, is_default: 1 as const, created_at, updated_at };
  });
  await insertAll(db, "accounts", accounts);
  await insertAll(db, "workspaces", workspaces);
}

export type AccountChanges = Partial<Pick<Row<"accounts">, "name" | "name_key" | "status">>;

/** The columns that differ, which is none when the account is already as wanted. */
export function changesTo(
  account: AccountRow,
  { name, status }: { name?: string | undefined; status?: AccountRow["status"] | undefined },
): AccountChanges | undefined {
  const changes = {
    ...(name !== undefined && name !== account.name && named(name)),
    ...(status !== undefined && status !== account.status && { status }),
  };
  return Object.keys(changes).length > 0 ? changes : undefined;
}

export async function updateAccount(
  db: Db,
  account: AccountRow,
  changes: AccountChanges,
): Promise<AccountRow> {
  const columns = { ...changes, updated_at: now() };
  await db.updateTable("accounts").set(columns).where("id", "=", account.id).execute();
  return { ...account, ...columns };
}
