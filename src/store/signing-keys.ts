import { sql } from "kysely";
import { compileOnce } from "./compile-once.ts";
import type { Keyring } from "./keyring.ts";
import type { Db } from "./schema.ts";

export interface SigningKey {
  readonly selector: string;
  /** PKCS #8 PEM. */
  readonly privateKey: string;
}

const findKey = compileOnce((db, { name }: { name: string }) =>
  db
    .selectFrom("domains")
    .innerJoin("dkim_keys", "dkim_keys.domain_id", "domains.id")
    .select(["selector", "sealed_private_key"])
    .where("domains.name", "=", name)
    // A literal, or the planner cannot use the index of active names.
    .where("domains.status", "=", sql.lit("active"))
    .where("dkim_keys.state", "=", "signing"),
);

/** The key that signs mail from a normalised domain name. A pending domain signs nothing. */
export async function findSigningKey(
  db: Db,
  keyring: Keyring,
  name: string,
): Promise<SigningKey | undefined> {
  const [key] = await findKey(db, { name });
  if (!key?.sealed_private_key) return undefined;
  return { selector: key.selector, privateKey: keyring.unseal(key.sealed_private_key) };
}
