import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { cutJson } from "../../src/codemode/reply/cut-json.ts";
import { discoveryReply } from "../../src/codemode/reply/discovery-reply.ts";
import { writeReply } from "../../src/codemode/reply/write-reply.ts";

const anyJson = fc.jsonValue({ stringUnit: "binary" }).map((value) => JSON.stringify(value));

function expectHeadOf(whole, part) {
  if (typeof part === "string") {
    expect([...whole].slice(0, [...part].length).join("")).toBe(part);
  } else if (typeof part === "object" && part !== null) {
    for (const key of Object.keys(part)) expectHeadOf(whole[key], part[key]);
  } else {
    expect(part).toBe(whole);
  }
}

describe("cutting a value", () => {
  test("gives valid JSON that fits and invents nothing", () => {
    fc.assert(
      fc.property(anyJson, fc.integer({ min: 4, max: 120 }), (json, room) => {
        const cut = cutJson(json, room);
        expect(Buffer.byteLength(cut.json)).toBeLessThanOrEqual(room);
        expect(cut.fullSize === undefined).toBe(cut.json === json);
        if (cut.json !== "null") expectHeadOf(JSON.parse(json), JSON.parse(cut.json));
      }),
      { seed: 1, numRuns: 3000 },
    );
  });

  test("drops whole items from a list, and reports its length", () => {
    expect(cutJson('[{"n":1},{"n":2},{"n":3}]', 22)).toEqual({
      json: '[{"n":1},{"n":2}]',
      fullSize: { bytes: 25, length: 3 },
    });
  });

  test("keeps a page's total", () => {
    const page = JSON.stringify({ items: Array(100).fill("abc"), total: 100 });
    expect(cutJson(page, 36).json).toBe('{"items":["abc","abc"],"total":100}');
  });

  test("keeps a short field whole beside long ones, however often it is cut", () => {
    const failed = [{ index: 3, message: "Taken" }];
    const long = Array(500).fill({ id: "abc" });
    fc.assert(
      fc.property(fc.array(fc.integer({ min: 200, max: 20_000 })), (rooms) => {
        let json = JSON.stringify({ created: long, failed, more: long });
        for (const room of rooms) json = cutJson(json, room).json;
        expect(JSON.parse(json)).toMatchObject({ failed });
        expect(Object.keys(JSON.parse(json))).toEqual(["created", "failed", "more"]);
      }),
      { seed: 1, numRuns: 50 },
    );
  });

  test("keeps the start of the bulk of a dict with many keys", () => {
    const many = Object.fromEntries(Array.from({ length: 30 }, (_, n) => [`k${n}`, n]));
    const json = JSON.stringify({ name: "x", rows: Array(100).fill("abc"), ...many });
    expect(cutJson(json, 36).json).toBe('{"name":"x","rows":["abc","abc"]}');
  });

  test("keeps large integers exact, and escaped characters whole", () => {
    expect(cutJson("[123456789012345678901,2]", 23).json).toBe("[123456789012345678901]");
    expect(cutJson('"a\\ud83d\\ude00b"', 12).json).toBe('"a"');
  });
});

test("a list of functions loses its summaries before any function", () => {
  const functions = Array(10).fill({ name: "a.b", summary: "s".repeat(100) });
  const within = (room) => JSON.parse(discoveryReply({ functions }, room));
  expect(within(2000)).toEqual({ functions });
  expect(within(1000).functions).toEqual(Array(10).fill({ name: "a.b" }));
  expect(within(250).functions).toHaveLength(2);
  expect(within(250).truncated.bytes).toBe(JSON.stringify({ functions }).length);
});

describe("cutting a reply", () => {
  const call = fc.record({
    kind: fc.constantFrom("read", "write", "secret", "failed"),
    size: fc.constantFrom(1, 100, 3000, 30_000),
  });

  function record({ kind, size }, index) {
    const base = { index, name: `things.${kind}`, isWrite: kind === "write" || kind === "secret" };
    if (kind === "failed") return { ...base, status: "failed", errorJson: '{"code":"conflict"}' };
    const json = JSON.stringify({ id: index, token: "é".repeat(size) });
    return {
      ...base,
      status: "completed",
      resultJson: json,
      resultBytes: Buffer.byteLength(json),
      summaryJson: { write: `{"id":${index}}`, secret: json }[kind],
      secrets: kind === "secret" ? ["token"] : undefined,
    };
  }

  test.each([
    ["completed", true],
    ["simulated", false],
    ["rolled_back", false],
  ])("warns against repeating %s writes: %s", (status, warns) => {
    const calls = [{ ...record({ kind: "write", size: 30_000 }, 0), status }];
    const report = { requestId: "r", isBrief: false, value: { json: "1" }, stdout: "", calls };
    const { truncated } = JSON.parse(writeReply(report, 24_000));
    expect(truncated.hint.includes("Do not repeat")).toBe(warns);
  });

  test("always fits, and keeps the error, the count of writes and the name of each lost secret", () => {
    const error = { code: "runtime_error", type: "ValueError", message: "no", line: 1 };
    const calls = fc.array(call, { maxLength: 600, size: "max" }).map((all) => all.map(record));
    const length = fc.constantFrom(0, 10, 9000, 40_000);
    fc.assert(
      fc.property(calls, length, length, fc.boolean(), (calls, items, printed, isBrief) => {
        const value = { json: JSON.stringify(Array(items).fill(1)) };
        const stdout = "ü\n".repeat(printed);
        const text = writeReply({ requestId: "r", isBrief, value, stdout, calls, error }, 24_000);
        const { responses, truncated, ...reply } = JSON.parse(text);

        expect(Buffer.byteLength(text)).toBeLessThanOrEqual(24_000);
        expect(reply.error).toEqual(error);
        const listedWrites = responses.filter((entry) => /write|secret/.test(entry.function));
        expect(truncated?.writes?.completed ?? listedWrites.length).toBe(
          calls.filter((call) => call.isWrite).length,
        );
        const shown = responses.filter(
          (entry) => entry.function === "things.secret" && entry.result,
        );
        expect(shown.length + (truncated?.secrets?.[0].calls ?? 0)).toBe(
          calls.filter((call) => call.secrets).length,
        );
        expect(truncated?.last_value?.length ?? reply.result.last_value.length).toBe(items);
      }),
      { seed: 2, numRuns: 60 },
    );
  });
});
