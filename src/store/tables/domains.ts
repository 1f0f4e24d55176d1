import type { Stamped } from "./tenancy.ts";

export interface DomainTables {
  domains: Stamped & {
    account_id: string;
    workspace_id: string;
    name: string;
    display_name: string;
    /** Each spelling of the name, and the display name, with case folded. */
    search_key: string;
    status: "pending" | "active";
    /** Made for this claim alone, so a record left by an earlier one proves nothing. */
    ownership_token: string;
    /** Names the one queued background check that counts. Null when there is to be none. */
    check_due_at: string | null;
  };
  dkim_keys: {
    domain_id: string;
    /** Counts a domain's keys from 1. */
    serial: number;
    selector: string;
    state: "staged" | "signing" | "retiring";
    /** Base64 of the DER form, as DNS holds it. */
    public_key: string;
    /** PEM, sealed with the keyring. Erased when the key stops signing. */
    sealed_private_key: string | null;
    retires_at: string | null;
    created_at: string;
  };
  domain_checks: {
    domain_id: string;
    /** When the last check that got an answer began. */
    checked_at: string;
    /** JSON: for each record, the last thing that DNS answered. */
    findings: string;
    failed: 0 | 1;
    /** Whether the records that vouch for outgoing mail were right. */
    can_send: 0 | 1;
  };
  tags: Stamped & {
    account_id: string;
    name: string;
    name_key: string;
    color_hex: string | null;
    description: string | null;
  };
  domain_tags: { domain_id: string; tag_id: string };
}
