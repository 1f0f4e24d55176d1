import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { CAPABILITIES, CAPABILITY_KEYS } from "../../src/access/capabilities.ts";
import { capabilitiesOf, ROLE_KEYS } from "../../src/access/roles.ts";
import { markdownTable } from "./markdown.ts";

export const ACCESS_PAGE = fileURLToPath(new URL("../../docs/access.md", import.meta.url));

const GENERATED = /(<!-- Written by `npm run docs` -->\n)[\s\S]*?(<!-- End -->)/;

/** docs/access.md as it is saved, and with its table of roles and capabilities up to date. */
export async function accessPage(): Promise<{ saved: string; fresh: string }> {
  const saved = await readFile(ACCESS_PAGE, "utf8");
  if (!GENERATED.test(saved)) throw new Error("docs/access.md has lost the place for its table.");
  const rows = CAPABILITY_KEYS.map((key) => [
    { code: key },
    CAPABILITIES[key],
    ...ROLE_KEYS.map((role) => (capabilitiesOf(role).includes(key) ? "✓" : "")),
  ]);
  const table = markdownTable({ header: ["Capability", "Allows", ...ROLE_KEYS], rows });
  return { saved, fresh: saved.replace(GENERATED, `$1\n${table}\n\n$2`) };
}
