import { defineConfig } from "vitest/config";

/** These are slow, or need PostgreSQL's programs or root, so `npm test` leaves them out. */
export default defineConfig({
  test: {
    include: ["test/faults/*.check.ts"],
    globalSetup: "test/support/build.ts",
    fileParallelism: false,
    testTimeout: 600_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 90_000, interval: 100 } },
  },
});
