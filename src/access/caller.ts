import { sql } from "kysely";
import { ApiError } from "../errors/api-error.ts";
import { compileOnce } from "../store/compile-once.ts";
import type { Db, Row } from "../store/schema.ts";
import { now } from "../store/stamps.ts";
import { fromGrantsOf } from "./grant-condition.ts";

/** Who is behind a bearer token. Grants are not here: each check reads them afresh. */
export interface Caller {
  readonly tokenId: string;
  readonly tokenHash: string;
  readonly tokenKind: Row<"tokens">["kind"];
  /** What idempotency keys and kept variables are private to. */
  readonly credentialId: string;
  readonly subjectType: Row<"tokens">["subject_type"];
  readonly subjectId: string;
  readonly expiresAt: string | null;
  /** Holds `super_admin`. The two bounds below still apply. */
  readonly isSuperAdmin: boolean;
  readonly readOnly: boolean;
  /** The only accounts that the token reaches, or null for no such bound. */
  readonly accountIds: readonly string[] | null;
}

/** As much of a caller as decides what it holds. */
export type Authority = Pick<Caller, "subjectId" | "isSuperAdmin" | "accountIds">;

const findToken = compileOnce((db, { hash }: { hash: string }) => {
  const grants = fromGrantsOf(sql.ref("tokens.subject_id"));
  const superAdmin = sql<
    number | null
  >`(select 1 ${grants} and grants.resource_id is null limit 1)`;
  return db
    .selectFrom("tokens")
    .select(["id", "kind", "credential_id", "subject_type", "subject_id"])
    .select(["expires_at", "read_only", "account_ids", superAdmin.as("super_admin")])
    .where("hash", "=", hash);
});

export async function findCaller(db: Db, tokenHash: string): Promise<Caller> {
  const [token] = await findToken(db, { hash: tokenHash });
  if (!token || (token.expires_at !== null && token.expires_at <= now())) {
    throw new ApiError("unauthenticated", "The token is unknown, expired or revoked.");
  }
  return {
    tokenId: token.id,
    tokenHash,
    tokenKind: token.kind,
    credentialId: token.credential_id,
    subjectType: token.subject_type,
    subjectId: token.subject_id,
    expiresAt: token.expires_at,
    isSuperAdmin: token.super_admin !== null,
    readOnly: token.read_only === 1,
    accountIds: token.account_ids === null ? null : JSON.parse(token.account_ids),
  };
}

/** The operator acts on the whole server, which a token bound to some accounts cannot. */
export function isOperator(caller: Authority): boolean {
  return caller.isSuperAdmin && caller.accountIds === null;
}

/** Whether the token's own bound lets it near this account. A client belongs to no account. */
export function reaches(caller: Authority, accountId: string | null): boolean {
  return caller.accountIds === null || caller.accountIds.some((id) => id === accountId);
}
