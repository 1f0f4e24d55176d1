import type { SelectQueryBuilder } from "kysely";
import type { Db, Row, Schema } from "../store/schema.ts";
import type { AccountStatus } from "../store/tables/tenancy.ts";

export type { ResourceType } from "../store/tables/access.ts";

/** Where a resource below a client sits. */
export interface InAccount {
  client_id: string;
  account_id: string;
  account_status: AccountStatus;
}

/** The row that a check hands to its handler, for each type of resource. */
export interface Resources {
  client: Row<"clients">;
  account: Row<"accounts"> & InAccount & { client_name: string };
  workspace: Row<"workspaces"> & InAccount;
  domain: Row<"domains"> & InAccount;
  mailbox: Row<"mailboxes"> & InAccount & { workspace_id: string };
}

interface Level<Resource> {
  readonly table: "clients" | "accounts" | "workspaces" | "domains" | "mailboxes";
  /** The resource joined to what is above it. */
  select(db: Db): SelectQueryBuilder<Schema, never, Resource>;
  /** The columns that hold its own id and each ancestor's. A grant on any of them reaches it. */
  readonly lineage: Partial<Record<keyof Resources, string>>;
  /** The column by which it can be named within an account. */
  readonly nameColumn?: string;
}

const ACCOUNT_FACTS = ["accounts.client_id", "accounts.status as account_status"] as const;
const ACCOUNT_LINEAGE = { account: "accounts.id", client: "accounts.client_id" };
const DOMAIN_LINEAGE = {
  domain: "domains.id",
  workspace: "domains.workspace_id",
  ...ACCOUNT_LINEAGE,
};

export const LEVELS: { readonly [Type in keyof Resources]: Level<Resources[Type]> } = {
  client: {
    table: "clients",
    select: (db) => db.selectFrom("clients").selectAll(),
    lineage: { client: "clients.id" },
  },
  account: {
    table: "accounts",
    select: (db) =>
      db
        .selectFrom("accounts")
        .innerJoin("clients", "clients.id", "accounts.client_id")
        .selectAll("accounts")
        .select(["accounts.id as account_id", "accounts.status as account_status"])
        .select("clients.name as client_name"),
    lineage: ACCOUNT_LINEAGE,
  },
  workspace: {
    table: "workspaces",
    select: (db) =>
      db
        .selectFrom("workspaces")
        .innerJoin("accounts", "accounts.id", "workspaces.account_id")
        .selectAll("workspaces")
        .select(ACCOUNT_FACTS),
    lineage: { workspace: "workspaces.id", ...ACCOUNT_LINEAGE },
  },
  domain: {
    table: "domains",
    select: (db) =>
      db
        .selectFrom("domains")
        .innerJoin("accounts", "accounts.id", "domains.account_id")
        .selectAll("domains")
        .select(ACCOUNT_FACTS),
    lineage: DOMAIN_LINEAGE,
    nameColumn: "domains.name",
  },
  mailbox: {
    table: "mailboxes",
    select: (db) =>
      db
        .selectFrom("mailboxes")
        .innerJoin("domains", "domains.id", "mailboxes.domain_id")
        .innerJoin("accounts", "accounts.id", "mailboxes.account_id")
        .selectAll("mailboxes")
        .select([...ACCOUNT_FACTS, "domains.workspace_id"]),
    lineage: { mailbox: "mailboxes.id", ...DOMAIN_LINEAGE },
    nameColumn: "mailboxes.address",
  },
};

export const RESOURCE_TYPES = ["client", "account", "workspace", "domain", "mailbox"] as const;
