import fc from "fast-check";
import { expect, test } from "vitest";
import { runner } from "../support/programs.ts";
import { useServer } from "../support/server.ts";
import { addTenant } from "../support/tenants.ts";

const server = useServer();

test("one literal call is answered exactly as the sandbox would", async () => {
  const run = runner(server);
  const { account } = await addTenant(server);
  const literal = fc.constantFrom(
    ...[account.id, crypto.randomUUID(), "active", "", "é", "a#b"].map((text) => `"${text}"`),
    ...["'ACTIVE'", '"\\x61ctive"', '"a" "b"', "b'a'", "f'a'", "1", "2", "01", "1.0", "-1", "1_0"],
    ...["9007199254740993", "None", "null", "True", "true", "[1]", "x"],
  );
  const keyword = fc.constantFrom("account_id=", "status=", "page=", "page_size = ", "state=", "");
  const argument = fc.tuple(keyword, literal).map((parts) => parts.join(""));
  const program = fc
    .tuple(
      fc.constantFrom("", "", "", "\n", " "),
      fc.constantFrom("accounts.get", "accounts.list", "accounts.list", "accounts.nope", "len"),
      fc.array(argument, { maxLength: 2 }),
    )
    .map(([start, name, values]) => `${start}${name}(${values.join(", ")})`);

  await fc.assert(
    fc.asyncProperty(program, async (code) => {
      // No program of this length takes the shortcut.
      const inSandbox = await run(`${code}\n#${"-".repeat(5000)}`, { request_id: "r" });
      expect(await run(code, { request_id: "r" })).toEqual(inSandbox);
    }),
    { seed: 3, numRuns: 300, examples: [[`accounts.get(account_id="${account.id}")`]] },
  );
});
