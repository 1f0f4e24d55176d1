import { defineConfig } from "vitest/config";

/** These compare with a live CPython 3.11, so `npm test` leaves them out. */
export default defineConfig({
  test: { include: ["test/cpython/*.check.ts"], testTimeout: 120_000, isolate: false },
});
