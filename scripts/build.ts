import { mkdir, readdir, rm, writeFile } from "node:fs/promises";
import { build } from "esbuild";
import { describeFunction } from "../src/cli/functions/describe.ts";
import { MANIFEST_FILE } from "../src/cli/functions/manifest.ts";
import { catalog } from "../src/functions/index.ts";

// The console has a build of its own, which the tests do without.
await mkdir("dist", { recursive: true });
for (const name of await readdir("dist")) {
  if (name !== "console") await rm(`dist/${name}`, { recursive: true });
}

await build({
  entryPoints: { cli: "src/cli/main.ts" },
  outdir: "dist",
  bundle: true,
  splitting: true,
  packages: "external",
  platform: "node",
  format: "esm",
  target: "node20",
});
await writeFile(`dist/${MANIFEST_FILE}`, JSON.stringify(catalog.functions.map(describeFunction)));

// Not split, since it gives up root and may then be unable to read another file.
await build({
  entryPoints: { "mail-lookups": "src/cli/mail/lookup-main.ts" },
  outdir: "dist",
  bundle: true,
  packages: "external",
  platform: "node",
  format: "esm",
  target: "node20",
});

// One file with no imports, since it is the only one that a sandbox may read.
await build({
  entryPoints: { sandbox: "src/codemode/sandbox/main.ts" },
  outdir: "dist",
  bundle: true,
  minifyWhitespace: true,
  platform: "node",
  format: "esm",
  target: "node20",
});
