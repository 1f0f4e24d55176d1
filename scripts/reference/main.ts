import { writeFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { replaceFiles, staleFiles } from "./folder.ts";
import { referencePages } from "./pages.ts";
import { ACCESS_PAGE, accessPage } from "./role-table.ts";

const FOLDER = fileURLToPath(new URL("../../docs/reference", import.meta.url));

const { values } = parseArgs({ options: { check: { type: "boolean" } } });
const pages = await referencePages();
const access = await accessPage();

if (values.check) {
  const stale = await staleFiles(FOLDER, pages);
  if (access.saved !== access.fresh) stale.push("../access.md");
  if (stale.length > 0) {
    console.error(`docs/reference is stale (${stale.join(", ")}). Run: npm run docs`);
    process.exitCode = 1;
  }
} else {
  await replaceFiles(FOLDER, pages);
  await writeFile(ACCESS_PAGE, access.fresh);
  console.log(`Wrote ${pages.size} pages to docs/reference.`);
}
