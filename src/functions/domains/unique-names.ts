import type { Db, Row } from "../../catalog/rows.ts";
import { ApiError } from "../../errors/api-error.ts";

const NOUNS = { workspaces: "workspace", tags: "tag" };

/** Refuses a name that another row of the account has, in any case. */
export async function requireFreeName(
  db: Db,
  table: keyof typeof NOUNS,
  row: Pick<Row<keyof typeof NOUNS>, "id" | "account_id" | "name" | "name_key">,
): Promise<void> {
  const taken = await db
    .selectFrom(table)
    .select("id")
    .where("account_id", "=", row.account_id)
    .where("name_key", "=", row.name_key)
    .where("id", "<>", row.id)
    .executeTakeFirst();
  if (!taken) return;
  throw new ApiError("conflict", `The account already has a ${NOUNS[table]} named ${row.name}.`, {
    hint: `${table}.list gives its id.`,
  });
}
