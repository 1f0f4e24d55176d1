import type { Stamped } from "./tenancy.ts";

export interface DomainTables {
  domains: Stamped & {
    account_id: string;
    workspace_id: string;
    name: string;
    status: "pending" | "active";
  };
}
