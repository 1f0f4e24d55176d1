import { access } from "./access.ts";
import { domains } from "./domains.ts";
import { mailboxes } from "./mailboxes.ts";
import { oauth } from "./oauth.ts";
import { operations } from "./operations.ts";
import { programs } from "./programs.ts";
import type { Migration } from "./schema-writer.ts";
import { sendCounts } from "./send-counts.ts";
import { tenancy } from "./tenancy.ts";

/** In order. Once released, a migration and its name never change: add another. */
export const MIGRATIONS: readonly (readonly [name: string, apply: Migration])[] = [
  ["001-tenancy", tenancy],
  ["002-access", access],
  ["003-operations", operations],
  ["004-domains", domains],
  ["005-mailboxes", mailboxes],
  ["006-programs", programs],
  ["007-oauth", oauth],
  ["008-send-counts", sendCounts],
];
