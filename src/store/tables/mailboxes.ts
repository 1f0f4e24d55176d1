import type { Stamped } from "./tenancy.ts";

export interface MailboxTables {
  mailboxes: Stamped & {
    account_id: string;
    domain_id: string;
    address: string;
    status: "active" | "paused" | "deleted";
  };
}
