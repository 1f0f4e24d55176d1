import type { Migration } from "./schema-writer.ts";

export const access: Migration = (schema) =>
  schema.run(`
    create table users (
      id text primary key,
      email text not null unique,
      password_hash text not null,
      added_by text not null,
      created_at text not null,
      updated_at text not null
    );
    create index users_in_order on users (created_at, id);

    create table login_counters (
      key text primary key,
      failures integer not null,
      expires_at text not null
    );
    create index login_counters_by_expiry on login_counters (expires_at);

    create table invitations (
      id text primary key,
      account_id text not null references accounts (id) on delete cascade,
      email text not null,
      offers text not null,
      note text,
      locale text,
      token_hash text not null unique,
      inviter text not null,
      links_made integer not null,
      created_at text not null,
      expires_at text not null,
      accepted_at text,
      accepted_by text,
      revoked_at text
    );
    create index invitations_by_account on invitations (account_id, created_at, id);

    create table groups (
      id text primary key,
      account_id text not null references accounts (id) on delete cascade,
      name text not null,
      description text,
      attributes text not null,
      created_at text not null,
      updated_at text not null,
      unique (account_id, name)
    );

    create table group_members (
      id text primary key,
      group_id text not null references groups (id) on delete cascade,
      subject_type text not null,
      subject_id text not null,
      created_at text not null,
      unique (subject_id, group_id)
    );
    create index group_members_by_group on group_members (group_id, created_at, id);

    create table service_accounts (
      id text primary key,
      account_id text references accounts (id) on delete cascade,
      name text not null,
      token_public_id text not null,
      token_last4 text not null,
      expires_at text,
      last_used_at text,
      revoked_at text,
      created_at text not null,
      updated_at text not null
    );
    create index service_accounts_by_account on service_accounts (account_id, created_at, id);

    create table sign_in_links (
      service_account_id text primary key references service_accounts (id) on delete cascade,
      hash text not null unique,
      expires_at text not null
    );
    create index sign_in_links_by_expiry on sign_in_links (expires_at);

    create table tokens (
      id text primary key,
      hash text not null unique,
      kind text not null,
      subject_type text not null,
      subject_id text not null,
      credential_id text not null,
      read_only integer not null,
      account_ids text,
      created_at text not null,
      expires_at text
    );
    create index tokens_by_subject on tokens (subject_id);
    create index tokens_by_credential on tokens (credential_id);
    create index tokens_by_expiry on tokens (expires_at) where expires_at is not null;

    create table grants (
      id text primary key,
      account_id text references accounts (id) on delete cascade,
      subject_type text not null,
      subject_id text not null,
      kind text not null,
      key text not null,
      resource_type text,
      resource_id text,
      created_at text not null,
      revoked_at text
    );
    create unique index grants_live on grants (subject_id, resource_id, resource_type, key)
      where revoked_at is null;
    create index grants_by_account on grants (account_id, subject_id);
    create index grants_by_resource on grants (resource_id, subject_id);
  `);
