import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";

type Pages = ReadonlyMap<string, string>;

/** The files that are missing, different or left over. */
export async function staleFiles(folder: string, pages: Pages): Promise<string[]> {
  const saved = new Map<string, string>();
  for (const name of await readdir(folder)) {
    saved.set(name, await readFile(join(folder, name), "utf8"));
  }
  const names = new Set([...pages.keys(), ...saved.keys()]);
  return [...names].filter((name) => saved.get(name) !== pages.get(name));
}

export async function replaceFiles(folder: string, pages: Pages): Promise<void> {
  await rm(folder, { recursive: true, force: true });
  await mkdir(folder, { recursive: true });
  for (const [name, text] of pages) await writeFile(join(folder, name), text);
}
