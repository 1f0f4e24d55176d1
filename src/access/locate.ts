import { type RawBuilder, sql } from "kysely";
import { compileOnce } from "../store/compile-once.ts";
import type { Db } from "../store/schema.ts";
import type { Capability } from "./capabilities.ts";
import { fromGrantsOf, isOnOrAbove } from "./grant-condition.ts";
import { LEVELS, type Resources, type ResourceType } from "./resources.ts";

/** How a call names a resource. */
export interface Reference<Type extends ResourceType = ResourceType> {
  readonly type: Type;
  /** Its id or, given `accountId`, a domain's name or a mailbox's address. */
  readonly key: string;
  /** The account that it must be in, or for a client must own. */
  readonly accountId?: string | undefined;
}

/** A resource, and whether a live grant of the subject's reaches it. */
export type Located<Type extends ResourceType> = Resources[Type] & { granted: 1 | null };

type Values = { key: string; accountId: string; subjectId: string };
type Lookup = (db: Db, values: Values) => Promise<unknown[]>;

const lookups = new Map<string, Lookup>();

/** Finds the row and judges it in one statement. Without a capability, any grant counts. */
export async function locate<Type extends ResourceType>(
  db: Db,
  { type, key, accountId }: Reference<Type>,
  subjectId: string,
  capability?: Capability,
): Promise<Located<Type> | undefined> {
  // Every name has a dot, and no id does.
  const by = accountId === undefined ? "id" : key.includes(".") ? "name" : "id in account";
  const shape = `${type} ${by} ${capability}`;
  let lookup = lookups.get(shape);
  if (!lookup) {
    lookup = compileLookup(type, by, capability);
    lookups.set(shape, lookup);
  }
  const [row] = await lookup(db, { key, accountId: accountId ?? "", subjectId });
  return row as Located<Type> | undefined;
}

function compileLookup(
  type: ResourceType,
  by: "id" | "id in account" | "name",
  capability: Capability | undefined,
): Lookup {
  const { table, nameColumn } = LEVELS[type];
  const keyColumn = (by === "name" && nameColumn) || `${table}.id`;

  return compileOnce((db, { key, accountId, subjectId }: Values) => {
    const grants = fromGrantsOf(subjectId, capability);
    const granted = sql`(select 1 ${grants} and ${isOnOrAbove(type)} limit 1)`;
    return LEVELS[type]
      .select(db)
      .$castTo<object>()
      .select(granted.as("granted"))
      .where(sql.ref(keyColumn), "=", key)
      .$if(by !== "id", (query) => query.where(isInAccount(type, accountId)));
  });
}

function isInAccount(type: ResourceType, accountId: string): RawBuilder<boolean> {
  if (type !== "client") return sql`accounts.id = ${accountId}`;
  return sql`clients.id = (select client_id from accounts where id = ${accountId})`;
}

export function accountIdOf(resource: Resources[ResourceType]): string | null {
  return "account_id" in resource ? resource.account_id : null;
}
