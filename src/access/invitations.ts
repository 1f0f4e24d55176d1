import { ApiError, notFound } from "../errors/api-error.ts";
import { lockAccount } from "../store/locks.ts";
import type { Db, Row } from "../store/schema.ts";
import { now, secondsFromNow } from "../store/stamps.ts";
import type { Caller } from "./caller.ts";
import { type Asker, insertGrant, requireGrantable, type Wanted } from "./grants.ts";
import { addMember, changeableGroup } from "./groups.ts";
import { Guard } from "./guard.ts";
import { grantsOf } from "./holdings.ts";
import { generateSecret, hashSecret } from "./tokens.ts";

export const INVITATION_DAYS = 7;

export type Invitation = Row<"invitations">;

/** One thing that an invitation gives. */
export type Offer = Wanted | { readonly kind: "group"; readonly group_id: string };

/** As much of a caller as the check at acceptance needs. */
type Inviter = Pick<Caller, "subjectType" | "subjectId" | "accountIds">;

export function offersOf(invitation: Invitation): Offer[] {
  return JSON.parse(invitation.offers);
}

export function statusOf(invitation: Invitation): "accepted" | "revoked" | "expired" | "pending" {
  if (invitation.accepted_at) return "accepted";
  if (invitation.revoked_at) return "revoked";
  return invitation.expires_at <= now() ? "expired" : "pending";
}

export async function requireOfferable(
  asker: Asker,
  account_id: string,
  offer: Offer,
): Promise<void> {
  if (offer.kind === "group") await changeableGroup(asker, { account_id, ...offer });
  else await requireGrantable(asker, account_id, offer);
}

/** A new one-time link, and the columns that make it work on the authority of `caller`. */
export function newLink(
  publicUrl: string,
  { subjectType, subjectId, accountIds }: Caller,
): { url: string; columns: Pick<Invitation, "token_hash" | "expires_at" | "inviter"> } {
  const token = generateSecret("bwi");
  const inviter: Inviter = { subjectType, subjectId, accountIds };
  return {
    url: `${publicUrl}/invitations/accept?token=${token}`,
    columns: {
      token_hash: hashSecret(token),
      expires_at: secondsFromNow(INVITATION_DAYS * 24 * 3600),
      inviter: JSON.stringify(inviter),
    },
  };
}

export async function pendingInvitation(
  db: Db,
  token: string,
): Promise<Invitation & { account_name: string }> {
  const invitation = await db
    .selectFrom("invitations")
    .innerJoin("accounts", "accounts.id", "invitations.account_id")
    .selectAll("invitations")
    .select("accounts.name as account_name")
    .where("token_hash", "=", hashSecret(token))
    .executeTakeFirst();
  if (invitation && statusOf(invitation) === "pending") return invitation;
  throw notFound("open invitation");
}

/** Uses up the link, and gives the user what it offers if the inviter could still give that. */
export async function acceptInvitation(db: Db, token: string, userId: string): Promise<void> {
  await lockAccount(db, (await pendingInvitation(db, token)).account_id);
  // Again, since another acceptance or a revocation may have held the lock.
  const invitation = await pendingInvitation(db, token);
  await requireStillOffered(db, invitation);

  const user = { subject_type: "user", subject_id: userId } as const;
  for (const offer of offersOf(invitation)) {
    if (offer.kind === "group") await addMember(db, offer.group_id, user);
    else await insertGrant(db, invitation.account_id, user, offer);
  }
  const acceptance = { accepted_at: now(), accepted_by: userId };
  await db.updateTable("invitations").set(acceptance).where("id", "=", invitation.id).execute();
}

export async function requireStillOffered(db: Db, invitation: Invitation): Promise<void> {
  const { account_id } = invitation;
  const inviter: Inviter = JSON.parse(invitation.inviter);
  if (await hasExpired(db, inviter.subjectId)) throw lapsed();

  const grants = await grantsOf(db, inviter.subjectId);
  const caller = { ...inviter, isSuperAdmin: grants.some(({ kind }) => kind === "super_admin") };
  const guard = new Guard(db, caller, true);
  try {
    await guard.require({ type: "account", key: account_id }, "auth.manage");
    for (const offer of offersOf(invitation)) {
      await requireOfferable({ db, caller, guard }, account_id, offer);
    }
  } catch (error) {
    throw ApiError.from(error).status < 500 ? lapsed() : error;
  }
}

async function hasExpired(db: Db, subjectId: string): Promise<boolean> {
  const query = db.selectFrom("service_accounts").select("id").where("id", "=", subjectId);
  return (await query.where("expires_at", "<=", now()).executeTakeFirst()) !== undefined;
}

function lapsed(): ApiError {
  const message = "Whoever sent this invitation can no longer give what it offers.";
  return new ApiError("permission_denied", message, { hint: "Ask for a new invitation." });
}
