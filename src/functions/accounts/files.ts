import { z } from "zod";
import { across, anywhere } from "../../catalog/access-rules.ts";
import { CsvFile, exportCsv } from "../../catalog/csv-export.ts";
import { command, query } from "../../catalog/declare.ts";
import { inBatches, insertAll, lock } from "../../catalog/rows.ts";
import { BadRows, ImportResult, importArguments } from "../csv/import-report.ts";
import { readTable } from "../csv/read-table.ts";
import { accountListing, insertAccounts, updateAccount } from "./account-rows.ts";
import { AccountCells, COLUMNS, StoredAccounts } from "./import-lookup.ts";
import { ImportPlan } from "./import-plan.ts";
import { previewImport } from "./preview-import.ts";

const importAccounts = command({
  name: "accounts.import_csv",
  summary: "Add and update accounts from a CSV file.",
  notes:
    "The columns are client (a name or UUID), name, and optionally status and id. A row matches " +
    "by id, else by client and name in any case. An absent column or empty cell changes nothing. " +
    "The operator's import makes missing clients.",
  route: "POST /v1/public/accounts/import",
  access: anywhere("account", "account.manage"),
  input: z.strictObject(importArguments),
  output: ImportResult,
  example: { arguments: { csv: "client,name\n<client_id>,Support\n<client_id>,Billing\n" } },
  async prepare({ input }) {
    const badRows = new BadRows();
    const rows = await badRows.parse(await readTable(input.csv, COLUMNS), AccountCells);
    return { rows, badRows };
  },
  async run({ db, input, caller, guard, target, affects, prepared: { rows, badRows } }) {
    await lock(db, "accounts.import_csv");
    const cells = rows.map((row) => row.values);
    const plan = new ImportPlan(await StoredAccounts.load(db, guard, target, cells), caller);
    await badRows.each(rows, (row) => plan.add(row));
    const failed = badRows.settle(input.on_error);

    await insertAll(db, "clients", [...plan.newClients.values()]);
    for await (const batch of inBatches(plan.created)) {
      await insertAccounts(db, batch);
      for (const account of batch) affects(account.id);
    }
    for await (const batch of inBatches(plan.updated)) {
      for (const { account, changes } of batch) {
        await updateAccount(db, account, changes);
        affects(account.id);
      }
    }
    const { created, updated, unchanged } = plan;
    return { created: created.length, updated: updated.length, unchanged, failed };
  },
});

const exportAccounts = query({
  name: "accounts.export_csv",
  summary: "Export the accounts that you can see as a CSV file that imports back unchanged.",
  route: "GET /v1/public/accounts/export",
  access: across("account", "account.view"),
  input: z.strictObject({}),
  output: CsvFile,
  example: { arguments: {} },
  run: ({ db, target }) =>
    exportCsv(["client", "name", "status", "id"], {
      ...accountListing(db, target),
      present: (rows) => rows.map((row) => [row.client_name, row.name, row.status, row.id]),
    }),
});

export const accountFileFunctions = [importAccounts, previewImport, exportAccounts];
