import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test as base, expect } from "@playwright/test";
import { NO_DNS } from "../../../scripts/examples/dead-ends.ts";
import { freshLocation } from "../../support/database.ts";
import { restClient } from "../../support/interfaces/rest.ts";

/** Runs `boxwright serve` as it ships, on loopback, with a database of its own. */
export async function serve(use, moreFlags = []) {
  const { dataDir, databaseUrl, remove } = await freshLocation();
  const flags = ["--port", "0", "--data-dir", dataDir, "--dns-servers", NO_DNS];
  if (databaseUrl) flags.push("--database-url", databaseUrl);
  const child = spawn(process.execPath, ["dist/cli.js", "serve", ...flags, ...moreFlags]);
  const exited = once(child, "exit");
  const logs = [];
  child.stderr.on("data", (chunk) => logs.push(chunk));
  try {
    const { url, signInLink } = await greetingOf(child);
    if (!url) throw new Error(`The server did not start:\n${logs.join("")}`);
    child.stdout.resume();
    const token = readFileSync(join(dataDir, "operator.token"), "utf8").trim();
    const as = (other) => restClient(url, other);
    await use({ url, signInLink, token, operator: as(token), as });
  } finally {
    child.kill();
    await exited;
    await remove();
  }
}

async function greetingOf(child) {
  let url: string | undefined;
  for await (const line of createInterface(child.stdout)) {
    url ??= /listening on (\S+)/.exec(line)?.[1];
    const signInLink = /Sign in +(\S+)/.exec(line)?.[1];
    if (signInLink) return { url, signInLink };
  }
  return {};
}

/** `server` is shared by a run. A test fails if its page throws or breaks its own security policy. */
export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  server: [({}, use) => serve(use), { scope: "worker" }],

  async page({ page }, use) {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) faults.push(message.text());
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});

export { expect };
