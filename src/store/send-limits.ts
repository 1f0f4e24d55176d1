import type { Db, Row } from "./schema.ts";
import type { ResourceType } from "./tables/access.ts";

const DEFAULT_PER_DAY = 500;

export type SendLimit = Pick<Row<"send_limits">, "per_hour" | "per_day">;

/** The ids of a resource and of everything above it. */
export type Lineage = Partial<Record<ResourceType, string>>;

export async function limitsAlong(db: Db, lineage: Lineage): Promise<Row<"send_limits">[]> {
  const rows = await db
    .selectFrom("send_limits")
    .selectAll()
    .where("resource_id", "in", Object.values(lineage))
    .execute();
  return rows.filter((row) => lineage[row.resource_type] === row.resource_id);
}

/** The lowest of each kind, or null where none is set. */
export function lowestOf(limits: readonly SendLimit[]): SendLimit {
  const lowest = (period: keyof SendLimit) => {
    const values = limits.flatMap((limit) => limit[period] ?? []);
    return values.length > 0 ? Math.min(...values) : null;
  };
  return { per_hour: lowest("per_hour"), per_day: lowest("per_day") };
}

/** How many recipients a mailbox under all of `limits` may send to. */
export function effectiveLimit(limits: readonly SendLimit[]): SendLimit & { per_day: number } {
  const { per_hour, per_day } = lowestOf(limits);
  return { per_hour, per_day: per_day ?? DEFAULT_PER_DAY };
}
