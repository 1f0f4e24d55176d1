import { readFileSync } from "node:fs";
import { Command } from "commander";
import { afterEach, expect, test, vi } from "vitest";
import { readServeOptions, SERVE_SETTINGS } from "../../src/cli/serve-options.ts";
import { addSettings, flagOf } from "../../src/cli/settings.ts";
import { DEFAULT_LIMITS } from "../../src/codemode/limits.ts";

afterEach(() => vi.unstubAllEnvs());

function read(words, variables = {}) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  const command = addSettings(new Command().exitOverride(), SERVE_SETTINGS);
  return readServeOptions(command.parse(words, { from: "user" }));
}

test("the defaults are loopback, no sample data and the standard limits", () => {
  const limits = DEFAULT_LIMITS;
  expect(read([])).toMatchObject({ host: "127.0.0.1", port: 8700, demo: false, limits });
  expect(read(["--demo"]).dataDir).not.toBe(read([]).dataDir);
});

test("a flag wins over its variable, and an empty variable is unset", () => {
  const options = read(["--port", "1", "--public-url", "https://Mail.example.test/"], {
    BOXWRIGHT_PORT: "not even a number",
    BOXWRIGHT_HOST: "",
    BOXWRIGHT_DEMO: "false",
    BOXWRIGHT_MAX_MEMORY_MB: "64",
    BOXWRIGHT_DNS_SERVERS: "127.0.0.1:5353, [::1]:53",
  });
  expect(options).toMatchObject({
    port: 1,
    publicUrl: "https://mail.example.test",
    host: "127.0.0.1",
    demo: false,
    limits: { memoryBytes: 64 * 1024 * 1024 },
    dnsServers: ["127.0.0.1:5353", "[::1]:53"],
  });
});

test.each([
  ["--host", ""],
  ["--port", "65536"],
  ["--rate-limit", "-1"],
  ["--max-run-seconds", "0.0"],
  ["--database-url", "mysql://me:hunter2@localhost/db"],
  ["--secret-key", "hunter2"],
  ["--public-url", "https://me:hunter2@example.test"],
  ["--allowed-origins", "https://example.test/page"],
  ["--dns-servers", "127.0.0.1:0"],
  ["--mail-host", "mx.example.test\nrelayhost = x"],
  ["--log-level", "loud"],
])("%s %j is refused by name, without being quoted", (flag, value) => {
  expect(() => read([flag, value])).toThrow(new RegExp(`^${flag} must (?!.*hunter2)`));
});

test("a wrong variable is refused by its own name", () => {
  expect(() => read([], { BOXWRIGHT_DEMO: "maybe" })).toThrow("BOXWRIGHT_DEMO must be true or");
});

test("docs/cli.md has a row for each setting, with its default", () => {
  const page = readFileSync(new URL("../../docs/cli.md", import.meta.url), "utf8").replace(
    / +/g,
    " ",
  );
  for (const [key, setting] of Object.entries(SERVE_SETTINGS)) {
    expect(page).toContain(`| \`${flagOf(key)}\` | ${setting.default ?? "|"}`);
  }
});
