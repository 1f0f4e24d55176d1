import type { Migration } from "./schema-writer.ts";

export const programs: Migration = (schema) =>
  schema.run(`
    create table program_sessions (
      credential_id text not null,
      name text not null,
      size integer not null,
      expires_at text not null,
      variables text not null,
      primary key (credential_id, name)
    );
    create index program_sessions_by_expiry on program_sessions (expires_at);

    create table program_runs (
      id text primary key,
      credential_id text not null,
      key text not null,
      alive_until text not null,
      unique (credential_id, key),
      foreign key (credential_id, key)
        references idempotency_keys (credential_id, key) on delete cascade
    );

    create table program_writes (
      run_id text not null references program_runs (id) on delete cascade,
      call_index integer not null,
      record text not null,
      primary key (run_id, call_index)
    );
  `);
