import { defineConfig } from "@playwright/test";
import { findChromium, QUIET_FLAGS } from "./chromium.ts";

export default defineConfig({
  testDir: "..",
  testMatch: "*.spec.ts",
  outputDir: "../../../test-results",
  globalSetup: ["../../support/build.ts", "../console/build.ts"],
  workers: 1,
  timeout: 60_000,
  reporter: "list",
  use: {
    launchOptions: { executablePath: findChromium(), args: QUIET_FLAGS },
    screenshot: "only-on-failure",
    actionTimeout: 15_000,
  },
});
