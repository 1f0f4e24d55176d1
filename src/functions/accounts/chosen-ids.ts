import type { Db } from "../../catalog/rows.ts";
import { ApiError } from "../../errors/api-error.ts";

export async function requireUnusedId(
  db: Db,
  table: "clients" | "accounts",
  id: string | undefined,
): Promise<void> {
  if (!id) return;
  const holder = await db.selectFrom(table).select("id").where("id", "=", id).executeTakeFirst();
  if (holder) throw new ApiError("conflict", "That id is already in use.");
}

export function idNotYours(): ApiError {
  return new ApiError("permission_denied", "Only the operator chooses the id of a new account.");
}
