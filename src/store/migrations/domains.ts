import type { Migration } from "./schema-writer.ts";

export const domains: Migration = (schema) =>
  schema.run(`
    create table domains (
      id text primary key,
      account_id text not null references accounts (id),
      workspace_id text not null references workspaces (id),
      name text not null,
      status text not null,
      created_at text not null,
      updated_at text not null,
      unique (account_id, name)
    );
    create index domains_by_workspace on domains (workspace_id);
  `);
