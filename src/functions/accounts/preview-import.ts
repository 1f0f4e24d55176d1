import { z } from "zod";
import { anywhere } from "../../catalog/access-rules.ts";
import { query } from "../../catalog/declare.ts";
import { word } from "../../catalog/fields.ts";
import { BadRows, importArguments } from "../csv/import-report.ts";
import { readTable } from "../csv/read-table.ts";
import { AccountCells, COLUMNS, StoredAccounts } from "./import-lookup.ts";
import { ImportPlan } from "./import-plan.ts";

const OUTCOMES = ["created", "updated", "unchanged", "failed"] as const;
const ROWS_IN_A_PART = 50;

const PreviewedRow = z.strictObject({
  row: z.int().describe("Counting rows of data from 1"),
  client: z.string().describe("The cell as the file has it"),
  name: z.string().describe("The cell as the file has it"),
  outcome: z.enum(OUTCOMES).describe("What importing the row would do"),
  detail: z.string().nullable().describe("What would change, or why the row is bad"),
});

const ImportPreview = z
  .strictObject({
    created: z.int().describe("How many rows would make an account"),
    updated: z.int().describe("How many would change one"),
    unchanged: z.int().describe("How many are already so"),
    failed: z.int().describe("How many are bad"),
    rows: z.array(PreviewedRow).describe(`Up to ${ROWS_IN_A_PART} rows, in the file's order`),
    parts: z.int().describe("How many parts the chosen rows fill"),
  })
  .meta({ title: "ImportPreview" });

export const previewImport = query({
  name: "accounts.preview_import",
  summary: "Say what accounts.import_csv would do with each row of a file, changing nothing.",
  route: "POST /v1/public/accounts/import/preview",
  access: anywhere("account", "account.manage"),
  input: z.strictObject({
    csv: importArguments.csv,
    outcome: word(OUTCOMES).optional().describe("Only the rows with this outcome"),
    part: z
      .int()
      .min(1, "must be at least 1")
      .optional()
      .describe(`Which ${ROWS_IN_A_PART} rows to list, from 1`),
  }),
  output: ImportPreview,
  example: { arguments: { csv: "client,name\n<customer>,Research\n<customer>,research\n" } },
  async run({ db, input, caller, guard, target }) {
    const table = await readTable(input.csv, COLUMNS);
    const badRows = new BadRows();
    const rows = await badRows.parse(table, AccountCells);
    const cells = rows.map((row) => row.values);
    const plan = new ImportPlan(await StoredAccounts.load(db, guard, target, cells), caller);

    const verdicts = new Map<number, Verdict>();
    await badRows.each(rows, (row) => {
      const { created, updated, newClients } = plan;
      const before = { created: created.length, updated: updated.length, clients: newClients.size };
      plan.add(row);
      verdicts.set(row.row, lastVerdict(plan, before));
    });
    const failed = badRows.settle("skip");
    for (const { row, message } of failed) {
      verdicts.set(row, { outcome: "failed", detail: message });
    }

    const verdictOn = (row: number) => verdicts.get(row) ?? UNCHANGED;
    const { outcome, part = 1 } = input;
    const chosen = outcome ? table.filter(({ row }) => verdictOn(row).outcome === outcome) : table;
    return {
      created: plan.created.length,
      updated: plan.updated.length,
      unchanged: plan.unchanged,
      failed: failed.length,
      rows: chosen
        .slice((part - 1) * ROWS_IN_A_PART, part * ROWS_IN_A_PART)
        .map(({ row, cells: { client = "", name = "" } }) => ({
          row,
          client,
          name,
          ...verdictOn(row),
        })),
      parts: Math.ceil(chosen.length / ROWS_IN_A_PART),
    };
  },
});

type Verdict = Pick<z.input<typeof PreviewedRow>, "outcome" | "detail">;

const UNCHANGED: Verdict = { outcome: "unchanged", detail: null };

/** What the last row added to a plan, given the plan's sizes before it. */
function lastVerdict(
  plan: ImportPlan,
  before: { created: number; updated: number; clients: number },
): Verdict {
  if (plan.created.length > before.created) {
    const addsClient = plan.newClients.size > before.clients;
    return { outcome: "created", detail: addsClient ? "Also adds the client." : null };
  }
  const update = plan.updated[before.updated];
  if (!update) return UNCHANGED;
  const { account, changes } = update;
  const details = (["name", "status"] as const)
    .filter((field) => changes[field] !== undefined)
    .map((field) => `The ${field} changes from "${account[field]}" to "${changes[field]}".`);
  return { outcome: "updated", detail: details.join(" ") };
}
