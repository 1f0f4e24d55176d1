import type { Stamped } from "./tenancy.ts";

export interface MailTables {
  domains: Stamped & {
    account_id: string;
    workspace_id: string;
    name: string;
    status: "pending" | "active";
  };
  mailboxes: Stamped & {
    account_id: string;
    domain_id: string;
    address: string;
    status: "active" | "paused" | "deleted";
  };
}
