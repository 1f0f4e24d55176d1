import fc from "fast-check";
import { expect, test } from "vitest";
import { literalCall } from "../../src/python/index.ts";
import { run } from "./run.ts";

test("recognises a plain call", () => {
  expect(
    literalCall(`accounts.list(status='it "is", page=3', page = -2, client_id=None)\n`),
  ).toEqual({
    name: "accounts.list",
    argumentsJson: '{"status":"it \\"is\\", page=3","page":-2,"client_id":null}',
  });
});

test("whatever it recognises, the interpreter calls in the same way", () => {
  const text = fc.string({ unit: fc.constantFrom(..."ab ,=()'\"\\\né#"), maxLength: 5 });
  const literal = fc.oneof(
    text.map((body) => `"${body}"`),
    text.map((body) => `'${body}'`),
    fc.bigInt({ min: -(10n ** 17n), max: 10n ** 17n }).map(String),
    fc.constantFrom("True", "false", "None", "null", "0", "-0", "01", "1.0", "1e3", "Truer", "[]"),
  );
  const argument = fc.tuple(fc.constantFrom("status=", "page = ", "client_id=", ""), literal);
  const program = fc
    .tuple(
      fc.array(argument, { maxLength: 3 }),
      fc.constantFrom(",", ", ", ""),
      fc.constantFrom("", "\n", ".total"),
    )
    .map(
      ([args, comma, tail]) =>
        `accounts.list(${args.map((parts) => parts.join("")).join(comma)})${tail}`,
    );
  let recognised = 0;
  fc.assert(
    fc.property(program, (source) => {
      const call = literalCall(source);
      if (call === undefined) return;
      recognised++;
      expect(run(source)).toMatchObject({ calls: [call], endsInValue: false });
    }),
    { seed: 1, numRuns: 2000 },
  );
  expect(recognised).toBeGreaterThan(400);
});
