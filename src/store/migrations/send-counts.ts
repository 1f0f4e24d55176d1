import type { Migration } from "./schema-writer.ts";

export const sendCounts: Migration = (schema) =>
  schema.run(`
    create table send_counts (
      mailbox_id text not null,
      minute text not null,
      recipients integer not null,
      primary key (mailbox_id, minute)
    );
    create index send_counts_by_minute on send_counts (minute);
  `);
