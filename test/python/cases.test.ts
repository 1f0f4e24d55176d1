import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { run } from "./run.ts";

// Model-written programs, each with the answer that CPython 3.11 gave.
const cases = readFileSync(new URL("cases.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

test.each(cases)("$id", ({ code, value = null, stdout = "", error }) => {
  const outcome = run(code);
  if (error) expect(outcome.error).toMatchObject({ code: "runtime_error", type: error });
  else expect({ error: outcome.error, value: outcome.value ?? null }).toEqual({ value });
  expect(outcome.stdout).toBe(stdout);
});
