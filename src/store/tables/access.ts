import type { Stamped } from "./tenancy.ts";

export type SubjectType = "user" | "group" | "service_account";
export type ResourceType = "client" | "account" | "workspace" | "domain" | "mailbox";
export type GrantKind = "super_admin" | "account_owner" | "capability" | "role";

export interface AccessTables {
  users: Stamped & {
    /** In lower case. It names the user, and gives no access by itself. */
    email: string;
    password_hash: string;
    added_by: "operator" | "invitation";
  };
  /** Failed logins, and the networks that a user has logged in from. */
  login_counters: { key: string; failures: number; expires_at: string };
  sign_in_links: { service_account_id: string; hash: string; expires_at: string };
  invitations: {
    id: string;
    account_id: string;
    email: string;
    /** A JSON list of the grants and groups that it gives. */
    offers: string;
    note: string | null;
    locale: string | null;
    token_hash: string;
    /** JSON: who made the current link, and so must still hold what it offers. */
    inviter: string;
    links_made: number;
    created_at: string;
    expires_at: string;
    accepted_at: string | null;
    accepted_by: string | null;
    revoked_at: string | null;
  };
  groups: Stamped & {
    account_id: string;
    name: string;
    description: string | null;
    /** A JSON object. */
    attributes: string;
  };
  group_members: {
    id: string;
    group_id: string;
    subject_type: Exclude<SubjectType, "group">;
    subject_id: string;
    created_at: string;
  };
  service_accounts: Stamped & {
    /** Null for the operator's tokens, which live in no account. */
    account_id: string | null;
    name: string;
    token_public_id: string;
    token_last4: string;
    expires_at: string | null;
    last_used_at: string | null;
    revoked_at: string | null;
  };
  /** Every bearer token. A token works exactly as long as its row is here and has not expired. */
  tokens: {
    id: string;
    hash: string;
    kind: "service_account" | "login" | "oauth";
    subject_type: Exclude<SubjectType, "group">;
    subject_id: string;
    /** Shared by tokens that stand for the same credential, such as one before and after a refresh. */
    credential_id: string;
    /** The token that this one ends with: for an OAuth access token, its connection. */
    parent_id: string | null;
    read_only: 0 | 1;
    /** A JSON list of the only accounts that the token reaches, or null for no such bound. */
    account_ids: string | null;
    created_at: string;
    expires_at: string | null;
  };
  grants: {
    id: string;
    /** The account that lists the grant. Null for the operator's own. */
    account_id: string | null;
    subject_type: SubjectType;
    subject_id: string;
    kind: GrantKind;
    /** The capability or role; for the other two kinds, the kind again. */
    key: string;
    /** Null, like `resource_id`, for `super_admin`. */
    resource_type: ResourceType | null;
    resource_id: string | null;
    created_at: string;
    revoked_at: string | null;
  };
}
