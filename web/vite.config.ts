import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { defineConfig, type Plugin } from "vite";
import { NONCE_PLACEHOLDER } from "../src/server/console/policy.ts";

/** The server sends the `.gz` beside a file to a browser that takes it. */
const precompress: Plugin = {
  name: "precompress",
  async writeBundle({ dir = "" }, bundle) {
    for (const file of Object.values(bundle)) {
      if (!/\.(js|css)$/.test(file.fileName)) continue;
      const text = file.type === "chunk" ? file.code : file.source;
      await writeFile(join(dir, `${file.fileName}.gz`), gzipSync(text, { level: 9 }));
    }
  },
};

export default defineConfig({
  plugins: [precompress],
  html: { cspNonce: NONCE_PLACEHOLDER },
  logLevel: "warn",
  build: {
    outDir: "../dist/console",
    emptyOutDir: true,
    // The policy allows no data: URL.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 800,
    license: { fileName: "licenses.md" },
    // "use client" means nothing in a bundle that runs only in the browser.
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
});
