import { type Db, inBatches, newId, now, type Row } from "../../catalog/rows.ts";
import { ApiError } from "../../errors/api-error.ts";

export type AddressRow = Row<"addresses">;

/** Mailboxes' own addresses and aliases that are in use in an account, out of `addresses`. */
export async function addressesInUse(
  db: Db,
  accountId: string,
  addresses: readonly string[],
): Promise<Map<string, AddressRow>> {
  const inUse = new Map<string, AddressRow>();
  for await (const batch of inBatches(addresses)) {
    const rows = await db
      .selectFrom("addresses")
      .selectAll()
      .where("account_id", "=", accountId)
      .where("address", "in", batch)
      .execute();
    for (const row of rows) inUse.set(row.address, row);
  }
  return inUse;
}

export async function requireFree(db: Db, accountId: string, address: string): Promise<void> {
  const holder = (await addressesInUse(db, accountId, [address])).get(address);
  if (holder) throw addressTaken(holder);
}

export function addressTaken({
  address,
  is_alias,
}: Pick<AddressRow, "address" | "is_alias">): ApiError {
  return new ApiError("conflict", `${address} is already ${is_alias ? "an alias" : "a mailbox"}.`);
}

export function catchAllOf(db: Db, domainId: string): Promise<AddressRow | undefined> {
  return db
    .selectFrom("addresses")
    .selectAll()
    .where("domain_id", "=", domainId)
    .where("is_alias", "=", 1)
    .where("is_catch_all", "=", 1)
    .executeTakeFirst();
}

export function catchAllTaken(): ApiError {
  return new ApiError("conflict", "The domain already has a catch-all.");
}

export function newAlias(
  mailbox: Pick<Row<"mailboxes">, "id" | "account_id">,
  domain_id: string,
  address: string,
  isCatchAll: boolean,
): AddressRow {
  const owner = { account_id: mailbox.account_id, mailbox_id: mailbox.id };
  const flags = { is_alias: 1, is_catch_all: isCatchAll ? 1 : 0 } as const;
  return { id: newId(), ...owner, domain_id, address, ...flags, created_at: now() };
}

/** `*@domain` is a catch-all that is no address of its own. */
export function isWildcard(alias: string): boolean {
  return alias.startsWith("*@");
}

/** Every alias is listed with its mailbox, so this bounds the size of a page. */
export const MOST_ALIASES = 500;

export function tooManyAliases(): ApiError {
  return new ApiError("conflict", `A mailbox can have at most ${MOST_ALIASES} aliases.`);
}
