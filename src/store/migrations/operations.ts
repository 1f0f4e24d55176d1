import type { Migration } from "./schema-writer.ts";

export const operations: Migration = (schema) =>
  schema.run(`
    create table settings (
      name text primary key,
      value text not null
    );

    create table audit_events (
      id text primary key,
      created_at text not null,
      account_id text,
      request_id text not null,
      function text not null,
      interface text not null,
      subject_type text not null,
      subject_id text not null,
      resource_type text,
      resource_id text,
      result_id text,
      arguments text not null,
      error_code text
    );
    create index audit_events_in_order on audit_events (created_at, id);
    create index audit_events_by_account on audit_events (account_id, created_at, id);
    create index audit_events_by_request on audit_events (request_id);

    create table idempotency_keys (
      credential_id text not null,
      key text not null,
      fingerprint text not null,
      reply text,
      created_at text not null,
      expires_at text not null,
      primary key (credential_id, key)
    );
    create index idempotency_keys_by_expiry on idempotency_keys (expires_at);

    create table jobs (
      id text primary key,
      kind text not null,
      payload text not null,
      run_at text not null,
      attempts integer not null,
      last_error text,
      created_at text not null
    );
    create index jobs_by_due_time on jobs (run_at);
  `);
