import fc from "fast-check";
import { expect, test } from "vitest";
import { formatJson, formatResult } from "../../src/cli/terminal/results.ts";
import { indentJson, memberText } from "../../src/text/json-text.ts";

const SEEDED = { seed: 1, numRuns: 300 };
const ACTS_ON_A_TERMINAL = /(?![\n\t])[\p{Cc}\u202e]/u;

const text = fc.string({ unit: fc.constantFrom(...'a é"\\{],:\n\r\0\x1b\x07\x7f\x9b\u202e😀') });
const result = fc.jsonValue({ stringUnit: text, maxDepth: 3 });

test("a page is a table, with what identifies each row first", () => {
  const client = { id: "c1", name: "Alder" };
  const items = [{ client, created_at: "2030", id: "a1", name: "Sales", tags: ["x", "y"] }];
  expect(formatResult({ items, page: 1, page_size: 1, total: 2 }).split("\n")).toEqual([
    "ID  NAME   CLIENT  TAGS  CREATED_AT",
    "a1  Sales  Alder   x, y  2030",
    "",
    "Page 1 of 2, 2 in all. For more, add --page 2.",
  ]);
});

test("a long value in a table is not cut", () => {
  const password = "s".repeat(500);
  expect(formatResult([{ password, email: "a@example.test" }])).toContain(password);
});

test("no control character in a result reaches the terminal", () => {
  const isHarmless = (value) => !ACTS_ON_A_TERMINAL.test(formatResult(value) + formatJson(value));
  fc.assert(fc.property(result, isHarmless), SEEDED);
});

test("JSON output keeps its value, and is laid out as JSON.stringify does", () => {
  fc.assert(
    fc.property(result, (value) => {
      expect(JSON.stringify(JSON.parse(formatJson(value)))).toBe(JSON.stringify(value));
      const member = memberText(JSON.stringify({ id: "wanted", wanted: value, n: 1 }), "wanted");
      expect(indentJson(member)).toBe(JSON.stringify(value, null, 2));
    }),
    SEEDED,
  );
});

test("a table names the things in a nested list, and shows whole what has no id", () => {
  const tags = [{ id: "t1", name: "Warm", color_hex: null }];
  const records = [{ name: "a.test", fix: "Add it" }];
  expect(formatResult([{ tags, records }])).toContain(`Warm  ${JSON.stringify(records)}`);
});
