import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import { expect, test } from "vitest";
import { z } from "zod";
import { signedIn } from "../../src/catalog/access-rules.ts";
import { command } from "../../src/catalog/declare.ts";
import { addArguments, readArguments } from "../../src/cli/functions/arguments.ts";
import { describeFunction } from "../../src/cli/functions/describe.ts";
import { scratchFolder } from "./serving.ts";

function describeWith(shape) {
  const route = "POST /v1/public/samples";
  const facts = { name: "samples.add", summary: "", route, example: { arguments: {} } };
  const schemas = { input: z.strictObject(shape), output: z.strictObject({}) };
  return describeFunction(command({ ...facts, ...schemas, access: signedIn, run: () => ({}) }));
}

const sample = describeWith({
  active: z.boolean(),
  name: z.string().optional(),
  per_day: z.int().nullable().optional(),
  mailboxes: z.array(z.string()).optional(),
  items: z.array(z.strictObject({ local_part: z.string() })).optional(),
});

function read(words) {
  const parser = new Command().exitOverride();
  addArguments(parser, sample.arguments);
  return readArguments(parser.parse(words, { from: "user" }), sample.arguments);
}

test.each([
  [["--active"], { active: true }],
  [["--active", "false", "--per-day", "20"], { active: false, per_day: 20 }],
  [["no", "--name", "007"], { active: false, name: "007" }],
  [["yes", "--mailboxes", "a@x.test, b@x.test"], { mailboxes: ["a@x.test", "b@x.test"] }],
  [["yes", "--mailboxes", '["a,b"]'], { mailboxes: ["a,b"] }],
  [["yes", "--items", '[{"local_part":"a"}]'], { items: [{ local_part: "a" }] }],
])("%j is read by each argument's type", async (words, values) => {
  expect(await read(words)).toEqual({ active: true, ...values });
});

test("JSON can come from a file, and broken JSON names its flag", async () => {
  const file = join(scratchFolder(), "items.json");
  writeFileSync(file, "[]");
  expect((await read(["yes", "--items", `@${file}`])).items).toEqual([]);
  await expect(read(["yes", "--items", "[{"])).rejects.toThrow("--items must be valid JSON");
});

test("an argument named like a built-in flag fails the build", () => {
  expect(() => describeWith({ output: z.string() })).toThrow("clashes");
});
