import { type RawBuilder, sql } from "kysely";
import type { Capability } from "./capabilities.ts";
import { LEVELS, type ResourceType } from "./resources.ts";
import { keysAllowing } from "./roles.ts";

/**
 * The one rule that every check is made of: the `from` and `where` that find a subject's live
 * grants, its groups' included. With a capability, only the grants that allow it.
 */
export function fromGrantsOf(
  subjectId: string | RawBuilder<unknown>,
  capability?: Capability,
): RawBuilder<unknown> {
  // A join and a `case`, since SQLite builds a temporary table for each `in` on every run.
  return sql`from (
      select ${subjectId} as holder_id union all
      select group_id from group_members where group_members.subject_id = ${subjectId}
    ) as holders cross join grants
    where grants.subject_id = holder_id and grants.revoked_at is null
    ${sql.raw(capability ? `and ${allows(capability)}` : "")}`;
}

function allows(capability: Capability): string {
  const cases = keysAllowing(capability).map((key) => `when '${key}' then true`);
  return `case grants.key ${cases.join(" ")} end`;
}

/**
 * Whether a grant is on the resource in the current row, or on something above it. The type counts
 * as well as the id, since a client and an account may have the same one.
 */
export function isOnOrAbove(type: ResourceType): RawBuilder<boolean> {
  const lineage = Object.entries(LEVELS[type].lineage);
  const ids = lineage.map(([, column]) => sql.ref(column));
  const cases = lineage.map(
    ([level, column]) => sql`when ${sql.lit(level)} then ${sql.ref(column)}`,
  );
  return sql`grants.resource_id in (${sql.join(ids)})
    and grants.resource_id = case grants.resource_type ${sql.join(cases, sql` `)} end`;
}
