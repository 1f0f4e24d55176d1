import { type RawBuilder, sql } from "kysely";
import type { Capability } from "./capabilities.ts";
import { keysAllowing } from "./roles.ts";

/**
 * The one rule that every check is made of: the `from` and `where` that find a subject's live
 * grants, its groups' included. With a capability, only the grants that allow it.
 */
export function fromGrantsOf(
  subjectId: string | RawBuilder<unknown>,
  capability?: Capability,
): RawBuilder<unknown> {
  const live = sql`from grants where grants.revoked_at is null and grants.subject_id in (
    select ${subjectId} union all
    select group_id from group_members where group_members.subject_id = ${subjectId})`;
  if (!capability) return live;
  const keys = keysAllowing(capability).map((key) => sql.lit(key));
  return sql`${live} and grants.key in (${sql.join(keys)})`;
}
