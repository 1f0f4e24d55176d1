import type { Migration } from "./schema-writer.ts";

export const mailboxes: Migration = (schema) =>
  schema.run(`
    create table mailboxes (
      id text primary key,
      account_id text not null references accounts (id),
      domain_id text not null references domains (id),
      address text not null,
      status text not null,
      created_at text not null,
      updated_at text not null,
      unique (account_id, address)
    );
    create index mailboxes_by_domain on mailboxes (domain_id, created_at, id);
  `);
