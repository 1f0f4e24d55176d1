import type { ResourceType } from "./access.ts";
import type { Stamped } from "./tenancy.ts";

export type ScopeType = "account" | "workspace" | "domain";

interface Scoped extends Stamped {
  account_id: string;
  scope_type: ScopeType;
  scope_id: string;
}

export interface MailboxTables {
  mailboxes: Stamped & {
    account_id: string;
    domain_id: string;
    address: string;
    first_name: string;
    last_name: string;
    /** The first and last name with their case folded, for searching. */
    name_key: string;
    status: "active" | "paused";
    quota_bytes: number;
    used_bytes: number;
    password_hash: string | null;
  };
  /** Mailboxes' own addresses and their aliases, together so that one constraint keeps them apart. */
  addresses: {
    id: string;
    account_id: string;
    domain_id: string;
    mailbox_id: string;
    address: string;
    is_alias: 0 | 1;
    is_catch_all: 0 | 1;
    created_at: string;
  };
  /** Apart from the live ones, so that no lookup can find a deleted mailbox by mistake. */
  deleted_mailboxes: {
    /** The mailbox's own id, which names its mail folder. */
    id: string;
    account_id: string;
    address: string;
    /** The mailbox's row and its aliases, as JSON. */
    snapshot: string;
    /** When it was deleted. */
    created_at: string;
    expires_at: string;
  };
  forwarding: Scoped & {
    target: string;
    active: 0 | 1;
    state: "internal" | "pending" | "verified";
    confirmation_hash: string | null;
    sent_at: string | null;
    expires_at: string | null;
    verified_at: string | null;
  };
  master_passwords: Scoped & { name: string; password_hash: string };
  send_limits: {
    resource_type: ResourceType;
    resource_id: string;
    /** How high its setter's grant was: 0 for the operator, 1 on the client, down to 5. */
    set_from: number;
    /** Null for a client's limit. */
    account_id: string | null;
    per_hour: number | null;
    per_day: number | null;
  };
}
