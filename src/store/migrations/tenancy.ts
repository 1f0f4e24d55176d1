import type { Migration } from "./schema-writer.ts";

export const tenancy: Migration = (schema) =>
  schema.run(`
    create table clients (
      id text primary key,
      name text not null,
      name_key text not null,
      created_at text not null,
      updated_at text not null
    );
    create index clients_in_order on clients (created_at, id);
    create index clients_by_name on clients (name_key);

    create table accounts (
      id text primary key,
      client_id text not null references clients (id),
      name text not null,
      name_key text not null,
      status text not null,
      created_at text not null,
      updated_at text not null
    );
    create index accounts_in_order on accounts (created_at, id, status, client_id);
    create index accounts_by_client on accounts (client_id, created_at, id, status);
    create index accounts_inactive on accounts (status, created_at, id) where status <> 'active';
    create index accounts_by_name on accounts (name_key, client_id);

    create table workspaces (
      id text primary key,
      account_id text not null references accounts (id) on delete cascade,
      name text not null,
      name_key text not null,
      is_default integer not null,
      created_at text not null,
      updated_at text not null,
      unique (account_id, name_key)
    );
  `);
