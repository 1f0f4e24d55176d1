// Lints a made-up source tree, in the empty folder given, in which each folder imports each other
// one. A rule in biome.json that matches nothing would otherwise pass unnoticed.
import { deepStrictEqual } from "node:assert";
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";

const SHARED = ["errors", "overload", "text"];

/** Besides the shared folders. `cli` wires the rest together, and may import anything. */
const MAY_IMPORT: Record<string, string[]> = {
  functions: ["catalog", "access", "mail"],
  catalog: ["access", "store"],
  access: ["store", "mail"],
  codemode: ["python", "catalog"],
  server: ["catalog", "codemode", "access"],
  mailplane: ["store", "mail"],
  jobs: ["store", "mail"],
  store: [],
  python: [],
  mail: [],
  errors: [],
  overload: [],
  text: [],
};

const root = process.argv[2];
if (!root) throw new Error("Give an empty folder to work in.");

const existing = readdirSync("src", { withFileTypes: true }).filter((entry) => entry.isDirectory());
const folders = new Set([...Object.keys(MAY_IMPORT), ...existing.map((entry) => entry.name)]);
const expected: string[] = [];

function write(path: string, text: string): void {
  const file = join(root as string, path);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}

function writeImport(path: string, target: string): void {
  write(path, `import "./${relative(dirname(path), target)}";\n`.replace("./..", ".."));
}

for (const from of folders) {
  for (const to of folders) {
    const allowed = [from, ...SHARED, ...(MAY_IMPORT[from] ?? [])];
    for (const nesting of ["", "one/", "one/two/"]) {
      const path = `src/${from}/${nesting}imports-${to}.ts`;
      writeImport(path, `src/${to}/${nesting}target.ts`);
      if (from !== "cli" && !allowed.includes(to)) expected.push(`noRestrictedImports ${path}`);
    }
  }
}

const cycle = ["src/store/first.ts", "src/store/one/second.ts", "src/store/one/two/third.ts"];
cycle.forEach((path, index) => {
  writeImport(path, cycle.at(index - 1) as string);
  expected.push(`noImportCycles ${path}`);
});

copyFileSync("biome.json", join(root, "biome.json"));
const { stdout } = spawnSync(
  resolve("node_modules/.bin/biome"),
  ["lint", "--vcs-enabled=false", "--reporter=github", "--max-diagnostics=none", "src"],
  { cwd: root, encoding: "utf8" },
);
const reported = [...stdout.matchAll(/^::error title=lint\/\w+\/(\w+),file=[^,]*?(src\/[^,]+)/gm)];

deepStrictEqual(reported.map(([, rule, path]) => `${rule} ${path}`).sort(), expected.sort());
console.log(`Biome refused the ${expected.length} wrong imports, and no other.`);
