import type { Migration } from "./schema-writer.ts";

export const oauth: Migration = (schema) =>
  schema.run(`
    alter table tokens add column parent_id text references tokens (id) on delete cascade;
    create index tokens_by_parent on tokens (parent_id) where parent_id is not null;

    create table oauth_clients (
      id text primary key,
      name text not null,
      redirect_uris text not null,
      auth_method text not null,
      secret_hash text,
      created_at text not null,
      allowed_at text,
      expires_at text not null
    );
    create index oauth_clients_unused on oauth_clients (id) where allowed_at is null;
    create index oauth_clients_by_expiry on oauth_clients (expires_at);

    create table oauth_connections (
      id text primary key references tokens (id) on delete cascade,
      client_id text not null references oauth_clients (id) on delete cascade,
      redirect_uri text not null,
      created_at text not null,
      refreshed_at text
    );
    create index oauth_connections_by_client on oauth_connections (client_id);

    create table oauth_records (
      kind text not null,
      hash text not null,
      connection_id text references oauth_connections (id) on delete cascade,
      payload text not null,
      consumed_at text,
      expires_at text not null,
      primary key (kind, hash)
    );
    create index oauth_records_by_connection on oauth_records (connection_id);
    create index oauth_records_by_expiry on oauth_records (expires_at);
  `);
