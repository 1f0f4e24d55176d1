import { defineConfig } from "vitest/config";

/** These run Postfix and Dovecot as root, so `npm test` leaves them out. */
export default defineConfig({
  test: {
    include: ["test/mail/*.check.ts"],
    globalSetup: "test/support/build.ts",
    testTimeout: 90_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 40_000, interval: 100 } },
  },
});
