import { randomBytes } from "node:crypto";
import { type Db, now, type Row, secondsFromNow } from "../../catalog/rows.ts";
import type { Services } from "../../catalog/runtime.ts";
import { takeKeyPair } from "../../mail/dns/dkim-key-pairs.ts";
import type { PublishedKey } from "../../mail/dns/records.ts";

/** How long a replaced key's record stays, for the mail that it signed and is still on its way. */
const OVERLAP_SECONDS = 7 * 24 * 3600;

export type NewKey = Pick<Row<"dkim_keys">, "selector" | "public_key" | "sealed_private_key">;

/** For `prepare`. The selector is random, so it never meets another claim's, or a cached one. */
export async function makeKey({ services }: { services: Services }): Promise<NewKey> {
  const { publicKey, privateKey } = await takeKeyPair();
  const month = now().slice(0, 7).replace("-", "");
  return {
    selector: `bw${month}-${randomBytes(3).toString("hex")}`,
    public_key: publicKey,
    sealed_private_key: services.keyring.seal(privateKey),
  };
}

export async function insertKey(
  db: Db,
  key: NewKey & Pick<Row<"dkim_keys">, "domain_id" | "serial" | "state">,
): Promise<void> {
  await db
    .insertInto("dkim_keys")
    .values({ ...key, retires_at: null, created_at: now() })
    .execute();
}

/** The keys whose records belong in DNS now, oldest first. */
export function publishedKeys(
  db: Db,
  domainIds: readonly string[],
): Promise<(PublishedKey & { domain_id: string })[]> {
  return db
    .selectFrom("dkim_keys")
    .select(["domain_id", "serial", "selector", "state", "public_key"])
    .where("domain_id", "in", domainIds)
    .where((key) => key.or([key("retires_at", "is", null), key("retires_at", ">", now())]))
    .orderBy("serial")
    .execute();
}

export async function switchToStagedKey(db: Db, domainId: string): Promise<void> {
  const keys = db.updateTable("dkim_keys").where("domain_id", "=", domainId);
  const retires_at = secondsFromNow(OVERLAP_SECONDS);
  await keys
    .set({ state: "retiring", retires_at, sealed_private_key: null })
    .where("state", "=", "signing")
    .execute();
  await keys.set({ state: "signing" }).where("state", "=", "staged").execute();
  await db
    .deleteFrom("dkim_keys")
    .where("domain_id", "=", domainId)
    .where("retires_at", "<=", now())
    .execute();
}
