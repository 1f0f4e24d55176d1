import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { run } from "./run.ts";

// Each file asserts as it goes, and passes under CPython 3.11 too.
const folder = new URL(".", import.meta.url);
const files = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".py"));

test.each(files)("%s", (name) => {
  expect(run(readFileSync(new URL(name, folder), "utf8")).error).toBeUndefined();
});
