import type { Migration } from "./schema-writer.ts";

export const domains: Migration = (schema) =>
  schema.run(`
    create table domains (
      id text primary key,
      account_id text not null references accounts (id),
      workspace_id text not null references workspaces (id),
      name text not null,
      display_name text not null,
      search_key text not null,
      status text not null,
      ownership_token text not null,
      check_due_at text,
      created_at text not null,
      updated_at text not null,
      unique (account_id, name)
    );
    create unique index domains_verified on domains (name) where status = 'active';
    create index domains_by_account on domains (account_id, created_at, id);
    create index domains_by_workspace on domains (workspace_id);

    create table dkim_keys (
      domain_id text not null references domains (id) on delete cascade,
      serial integer not null,
      selector text not null,
      state text not null,
      public_key text not null,
      sealed_private_key text,
      retires_at text,
      created_at text not null,
      primary key (domain_id, serial)
    );
    create unique index dkim_keys_in_use on dkim_keys (domain_id, state) where state <> 'retiring';

    create table domain_checks (
      domain_id text primary key references domains (id) on delete cascade,
      checked_at text not null,
      findings text not null,
      failed integer not null,
      can_send integer not null
    );
    create index domain_checks_failed on domain_checks (domain_id) where failed = 1;

    create table tags (
      id text primary key,
      account_id text not null references accounts (id) on delete cascade,
      name text not null,
      name_key text not null,
      color_hex text,
      description text,
      created_at text not null,
      updated_at text not null,
      unique (account_id, name_key)
    );

    create table domain_tags (
      domain_id text not null references domains (id) on delete cascade,
      tag_id text not null references tags (id) on delete cascade,
      primary key (domain_id, tag_id)
    );
    create index domain_tags_by_tag on domain_tags (tag_id);
  `);
