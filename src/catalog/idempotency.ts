import { createHmac } from "node:crypto";
import type { Caller } from "../access/caller.ts";
import { ApiError, invalidArgument } from "../errors/api-error.ts";
import type { Keyring } from "../store/keyring.ts";
import type { Db, Row } from "../store/schema.ts";
import { now, secondsFromNow } from "../store/stamps.ts";

const KEPT_SECONDS = 24 * 60 * 60;

export interface Claim {
  readonly credential_id: string;
  readonly key: string;
  readonly fingerprint: string;
}

/** `request` is whatever must be the same in a repeat. It may hold a password, so its hash is keyed. */
export function claimFor(keyring: Keyring, caller: Caller, key: string, request: string): Claim {
  if (!/^[^\0\p{Surrogate}]{1,255}$/u.test(key)) {
    throw invalidArgument("idempotency_key", "must be 1 to 255 characters of text");
  }
  const fingerprint = createHmac("sha256", keyring.derive("idempotency")).update(request);
  return { credential_id: caller.credentialId, key, fingerprint: fingerprint.digest("hex") };
}

/**
 * Takes the key, or returns the row of the request that took it first. A claim that is not yet
 * committed makes this wait, on any instance, so concurrent repeats have one winner.
 */
export async function claimKey(db: Db, claim: Claim): Promise<Row<"idempotency_keys"> | undefined> {
  const row = {
    ...claim,
    reply: null,
    created_at: now(),
    expires_at: secondsFromNow(KEPT_SECONDS),
  };
  const { numInsertedOrUpdatedRows } = await db
    .insertInto("idempotency_keys")
    .values(row)
    .onConflict((conflict) => conflict.doNothing())
    .executeTakeFirstOrThrow();
  if (numInsertedOrUpdatedRows) return undefined;
  const earlier = await findClaim(db, claim);
  if (earlier) return earlier;

  await db
    .deleteFrom("idempotency_keys")
    .where("credential_id", "=", claim.credential_id)
    .where("key", "=", claim.key)
    .where("expires_at", "<=", now())
    .execute();
  return claimKey(db, claim);
}

/** The earlier use of this key, unless it has expired. One for a different request is a `conflict`. */
export async function findClaim(
  db: Db,
  claim: Claim,
): Promise<Row<"idempotency_keys"> | undefined> {
  const earlier = await db
    .selectFrom("idempotency_keys")
    .selectAll()
    .where("credential_id", "=", claim.credential_id)
    .where("key", "=", claim.key)
    .where("expires_at", ">", now())
    .executeTakeFirst();
  if (earlier && earlier.fingerprint !== claim.fingerprint) {
    throw new ApiError("conflict", "This idempotency key was used for a different request.", {
      hint: "Use a new key for each new request.",
    });
  }
  return earlier;
}

/** `reply` must hold no secret. */
export async function storeReply(db: Db, claim: Claim, reply: string): Promise<void> {
  await db
    .updateTable("idempotency_keys")
    .set({ reply })
    .where("credential_id", "=", claim.credential_id)
    .where("key", "=", claim.key)
    .execute();
}
