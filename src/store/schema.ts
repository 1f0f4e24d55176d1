import type { Kysely, Selectable } from "kysely";
import type { AccessTables } from "./tables/access.ts";
import type { DomainTables } from "./tables/domains.ts";
import type { MailboxTables } from "./tables/mailboxes.ts";
import type { OAuthTables } from "./tables/oauth.ts";
import type { OperationTables } from "./tables/operations.ts";
import type { ProgramTables } from "./tables/programs.ts";
import type { SendCountTables } from "./tables/send-counts.ts";
import type { TenancyTables } from "./tables/tenancy.ts";

/** Ids and times are text and flags are 0 or 1, so that rows read the same from both databases. */
export type Schema = TenancyTables &
  AccessTables &
  OperationTables &
  DomainTables &
  MailboxTables &
  ProgramTables &
  OAuthTables &
  SendCountTables;

export type Db = Kysely<Schema>;

export type Row<Table extends keyof Schema> = Selectable<Schema[Table]>;
