export type AccountStatus = "active" | "suspended" | "closed";

export interface Stamped {
  id: string;
  created_at: string;
  updated_at: string;
}

interface Named extends Stamped {
  name: string;
  /** The name with its case folded, since the two databases fold differently. */
  name_key: string;
}

export interface TenancyTables {
  clients: Named;
  accounts: Named & { client_id: string; status: AccountStatus };
  workspaces: Named & { account_id: string; is_default: 0 | 1 };
}
