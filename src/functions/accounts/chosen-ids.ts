import { LEVELS } from "../../access/resources.ts";
import { type Db, inBatches } from "../../catalog/rows.ts";
import { ApiError } from "../../errors/api-error.ts";

/**
 * Which of these ids a resource already has. Grants name resources by id alone, so a chosen id that
 * another resource has would share its grants.
 */
export async function idsInUse(db: Db, ids: readonly string[]): Promise<Set<string>> {
  const used = new Set<string>();
  for await (const batch of inBatches(ids)) {
    for (const { table } of Object.values(LEVELS)) {
      const rows = await db.selectFrom(table).select("id").where("id", "in", batch).execute();
      for (const { id } of rows) used.add(id);
    }
  }
  return used;
}

export async function requireUnusedId(db: Db, id: string | undefined): Promise<void> {
  if (id && (await idsInUse(db, [id])).size > 0) throw idTaken();
}

export function idTaken(): ApiError {
  return new ApiError("conflict", "Another resource already has this id.");
}

export function idNotYours(): ApiError {
  return new ApiError("permission_denied", "Only the operator chooses the id of a new account.");
}
