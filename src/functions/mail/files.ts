import { z } from "zod";
import { somewhereIn, within } from "../../catalog/access-rules.ts";
import { CsvFile, exportCsv } from "../../catalog/csv-export.ts";
import { command, query } from "../../catalog/declare.ts";
import { AccountId } from "../../catalog/fields.ts";
import { inBatches, insertAll } from "../../catalog/rows.ts";
import { BadRows, ImportResult, importArguments } from "../csv/import-report.ts";
import { readTable } from "../csv/read-table.ts";
import { ImportPlan, MailboxCells } from "./import-plan.ts";
import {
  aliasesOf,
  changeMailbox,
  insertMailboxes,
  mailboxListing,
  type PresentedMailbox,
  splitAddress,
} from "./mailbox-rows.ts";

const COLUMNS = {
  required: ["email"],
  optional: ["first_name", "last_name", "aliases"],
  synonyms: {
    e_mail: "email",
    email_address: "email",
    e_mail_address: "email",
    primary_email: "email",
    firstname: "first_name",
    given_name: "first_name",
    lastname: "last_name",
    surname: "last_name",
    family_name: "last_name",
    alias: "aliases",
  },
};

const importMailboxes = command({
  name: "mailboxes.import_csv",
  summary: "Add and update an account's mailboxes from a CSV file.",
  notes:
    "The columns are email, and optionally first_name, last_name and aliases (addresses apart by " +
    "spaces, commas or semicolons; *@domain is a catch-all). The domains must exist. An absent " +
    "column or empty cell changes nothing, and an import never removes an alias.",
  route: "POST /v1/public/accounts/{account_id}/mailboxes/import",
  access: somewhereIn("mailbox.create"),
  input: z.strictObject({ account_id: AccountId, ...importArguments }),
  output: ImportResult,
  example: {
    arguments: {
      account_id: "<account_id>",
      csv: "email,first_name,aliases\ncy@<domain>,Cy,help@<domain>\n",
    },
  },
  async prepare({ input }) {
    const badRows = new BadRows();
    const rows = await badRows.parse(await readTable(input.csv, COLUMNS), MailboxCells);
    return { rows, badRows };
  },
  async run({ db, input, guard, prepared: { rows, badRows } }) {
    const plan = new ImportPlan(db, guard, input.account_id);
    await plan.load(rows.map((row) => row.values));
    await badRows.each(rows, (row) => plan.add(row));
    const failed = badRows.settle(input.on_error);

    for await (const batch of inBatches(plan.created)) await insertMailboxes(db, batch);
    await insertAll(db, "addresses", plan.aliases);
    for await (const batch of inBatches([...plan.updated])) {
      for (const [id, columns] of batch) await changeMailbox(db, id, columns);
    }
    const { created, updated, unchanged } = plan;
    return { created: created.length, updated: updated.size, unchanged, failed };
  },
});

const exportMailboxes = query({
  name: "mailboxes.export_csv",
  summary: "Export an account's mailboxes as a CSV file that imports back unchanged.",
  route: "GET /v1/public/accounts/{account_id}/mailboxes/export",
  access: within("mailbox", "mailbox.view"),
  input: z.strictObject({ account_id: AccountId }),
  output: CsvFile,
  example: { arguments: { account_id: "<account_id>" }, after: ["mailboxes.aliases.create"] },
  run: ({ db, target }) =>
    exportCsv(["email", "first_name", "last_name", "aliases"], {
      ...mailboxListing(db, target),
      present: (rows) =>
        rows.map((row) => [row.address, row.first_name, row.last_name, cellOf(aliasesOf(row))]),
    }),
});

/** A catch-all that has an address of its own is written as that address and a `*@domain`. */
function cellOf(aliases: PresentedMailbox["aliases"]): string {
  const written = aliases.flatMap(({ alias, is_catch_all }) =>
    is_catch_all ? [alias, `*@${splitAddress(alias)[1]}`] : [alias],
  );
  return [...new Set(written)].join(" ");
}

export const mailboxFileFunctions = [importMailboxes, exportMailboxes];
