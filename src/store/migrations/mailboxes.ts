import type { Migration } from "./schema-writer.ts";

export const mailboxes: Migration = (schema) =>
  schema.run(`
    create table mailboxes (
      id text primary key,
      account_id text not null references accounts (id),
      domain_id text not null references domains (id),
      address text not null,
      first_name text not null,
      last_name text not null,
      name_key text not null,
      status text not null,
      quota_bytes bigint not null,
      used_bytes bigint not null,
      password_hash text,
      created_at text not null,
      updated_at text not null,
      unique (account_id, address)
    );
    create index mailboxes_by_account on mailboxes (account_id, created_at, id);
    create index mailboxes_by_domain on mailboxes (domain_id, account_id, created_at, id);

    create table addresses (
      id text not null,
      account_id text not null,
      domain_id text not null references domains (id),
      mailbox_id text not null references mailboxes (id) on delete cascade,
      address text not null,
      is_alias integer not null,
      is_catch_all integer not null,
      created_at text not null,
      primary key (account_id, address)
    );
    create index addresses_by_mailbox on addresses (mailbox_id, is_alias);
    create index addresses_by_domain on addresses (domain_id, is_alias);
    create unique index one_catch_all on addresses (domain_id) where is_catch_all = 1;

    create table deleted_mailboxes (
      id text primary key,
      account_id text not null references accounts (id) on delete cascade,
      address text not null,
      snapshot text not null,
      created_at text not null,
      expires_at text not null
    );
    create index deleted_mailboxes_by_address on deleted_mailboxes (account_id, address);
    create index deleted_mailboxes_by_expiry on deleted_mailboxes (expires_at);

    create table forwarding (
      id text primary key,
      account_id text not null references accounts (id) on delete cascade,
      scope_type text not null,
      scope_id text not null,
      target text not null,
      active integer not null,
      state text not null,
      confirmation_hash text unique,
      sent_at text,
      expires_at text,
      verified_at text,
      created_at text not null,
      updated_at text not null,
      unique (scope_id, scope_type, target)
    );
    create index forwarding_by_account on forwarding (account_id, created_at, id);

    create table master_passwords (
      id text primary key,
      account_id text not null references accounts (id) on delete cascade,
      scope_type text not null,
      scope_id text not null,
      name text not null,
      password_hash text not null,
      created_at text not null,
      updated_at text not null
    );
    create index master_passwords_by_scope on master_passwords (scope_id);
    create index master_passwords_by_account on master_passwords (account_id, created_at, id);

    create table send_limits (
      resource_type text not null,
      resource_id text not null,
      set_from integer not null,
      account_id text references accounts (id) on delete cascade,
      per_hour integer,
      per_day integer,
      primary key (resource_id, resource_type, set_from)
    );
    create index send_limits_by_account on send_limits (account_id);
  `);
