import { sql } from "kysely";
import { ApiError } from "../errors/api-error.ts";
import type { Db, Row } from "../store/schema.ts";
import { type Authority, isOperator, reaches } from "./caller.ts";
import { CAPABILITY_KEYS, type Capability } from "./capabilities.ts";
import { fromGrantsOf, isOnOrAbove } from "./grant-condition.ts";
import { accountIdOf, locate } from "./locate.ts";
import { LEVELS } from "./resources.ts";
import { amountsTo, capabilitiesOf } from "./roles.ts";

export type Right = Pick<Row<"grants">, "key" | "resource_type" | "resource_id">;

/** A subject's live grants, its groups' included, oldest first. */
export async function grantsOf(db: Db, subjectId: string): Promise<Row<"grants">[]> {
  const query = sql<
    Row<"grants">
  >`select grants.* ${fromGrantsOf(subjectId)} order by created_at, id`;
  return (await query.execute(db)).rows;
}

/** What the caller can do on at least one resource. */
export async function capabilitiesHeld(db: Db, caller: Authority): Promise<Set<Capability>> {
  if (caller.isSuperAdmin) return new Set(CAPABILITY_KEYS);
  const query = sql<{ key: string }>`select distinct key ${fromGrantsOf(caller.subjectId)}`;
  return new Set((await query.execute(db)).rows.flatMap((row) => capabilitiesOf(row.key)));
}

/** Whether the caller's own grants amount to `right`, so that passing it on gains nothing. */
export async function holds(db: Db, caller: Authority, right: Right): Promise<boolean> {
  if (isOperator(caller)) return true;
  if (right.resource_type === null || right.resource_id === null) return false;

  const reference = { type: right.resource_type, key: right.resource_id };
  const resource = await locate(db, reference, caller.subjectId);
  if (!resource || !reaches(caller, accountIdOf(resource))) return false;
  if (caller.isSuperAdmin) return true;

  const { table, select } = LEVELS[reference.type];
  const { keys } = await select(db)
    .$castTo<object>()
    .where(sql.ref(`${table}.id`), "=", resource.id)
    .clearSelect()
    .select(
      sql<string | null>`(
      select string_agg(key, ' ') ${fromGrantsOf(caller.subjectId)} and ${isOnOrAbove(reference.type)}
    )`.as("keys"),
    )
    .executeTakeFirstOrThrow();
  const held = keys?.split(" ") ?? [];
  return amountsTo(held, right.key);
}

export async function requireHolding(db: Db, caller: Authority, right: Right): Promise<void> {
  if (await holds(db, caller, right)) return;
  const where = right.resource_type ? ` on the ${right.resource_type}` : "";
  const message = `Granting or revoking ${right.key}${where} takes holding it there yourself.`;
  throw new ApiError("permission_denied", message);
}

/** Control of a subject is control of its rights, so changing one takes holding them all. */
export async function requireHoldingAllOf(
  db: Db,
  caller: Authority,
  subjectId: string,
): Promise<void> {
  if (isOperator(caller)) return;
  for (const grant of await grantsOf(db, subjectId)) {
    if (await holds(db, caller, grant)) continue;
    const message = "It holds a grant that you do not, so you cannot change it.";
    throw new ApiError("permission_denied", message);
  }
}
