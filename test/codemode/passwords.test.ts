import { beforeAll, expect, test } from "vitest";
import { dump } from "../support/database.ts";
import { mcpV1Client } from "../support/interfaces/mcp.ts";
import { runner } from "../support/programs.ts";
import { useServer } from "../support/server.ts";
import { addTenant } from "../support/tenants.ts";

const server = useServer();
const emails = Array.from({ length: 400 }, (_, n) => `user${n}@shop.test`);
let account: string;

beforeAll(async () => {
  account = JSON.stringify((await addTenant(server)).account.id);
  const { error } = await runner(server)(`
domains.add(${account}, "shop.test")
items = [{"first_name": "A", "last_name": "B", "local_part": f"user{n}"} for n in range(400)]
mailboxes.add_bulk(${account}, "shop.test", items)`);
  expect(error).toBeUndefined();
});

const reset = (some) => `mailboxes.reset_passwords(${account}, ${JSON.stringify(some)})`;

test("each replaced password counts towards the limit on deletes", async () => {
  expect((await runner(server)(reset(emails.slice(0, 50)))).status).toBe("completed");
  expect((await runner(server)(reset(emails.slice(0, 51)))).error.code).toBe("limit_exceeded");
});

test("passwords have first claim on a short reply, which names those that did not fit", async () => {
  const code = `${reset(emails.slice(0, 200))}\n${reset(emails.slice(200))}\n"x" * 50_000`;
  const mcp = mcpV1Client(server.url, server.operator.token);
  const { responses, truncated } = await mcp.execute({ code, max_deletes: 400 }).finally(mcp.close);
  expect(responses[0].result.filter((item) => item.email && item.password)).toHaveLength(200);
  expect(truncated.writes).toEqual({ completed: 2 });
  expect(truncated.secrets).toEqual([
    { function: "mailboxes.reset_passwords", fields: ["password"], first_index: 1, calls: 1 },
  ]);
});

test.each([
  ["prints", "for email, password in new.items(): print(email, password)"],
  ["returns", "new"],
])("a program that %s its passwords loses none to the record of its calls", async (_, ending) => {
  const code = `emails = ${JSON.stringify(emails.slice(0, 300))}
new = {email: mailboxes.reset_password(${account}, email).password for email in emails}
${ending}`;
  const mcp = mcpV1Client(server.url, server.operator.token);
  const { result, truncated } = await mcp.execute({ code, max_deletes: 300 }).finally(mcp.close);
  const answer = result.stdout ?? JSON.stringify(result.last_value);
  expect(answer.match(/@shop\.test\W+[0-9a-f]{32}/g)).toHaveLength(300);
  expect(truncated.writes).toEqual({ completed: 300 });
  expect(truncated.secrets).toBeUndefined();
});

test.each([
  ["passes it", ""],
  ["fails before passing it", "int(chosen)"],
])("a chosen password is not stored when the program %s", async (name, slip) => {
  const password = "a chosen pass phrase";
  const code = `chosen = "${password}"\n${slip}\nmailboxes.reset_password(${account}, "${emails[0]}", chosen)`;
  const reply = await runner(server)(code, { session_id: name, idempotency_key: name });
  expect([reply.status, reply.variables_not_kept]).toEqual([
    slip ? "failed" : "completed",
    ["chosen"],
  ]);
  expect(JSON.stringify([await dump(server), server.logs])).not.toContain(password);
});

test.each(["atomic", "dry_run"])("a function that queries DNS is refused in %s", async (mode) => {
  const { error } = await runner(server)(`domains.verify(${account}, "shop.test")`, { mode });
  expect(error).toMatchObject({
    code: "invalid_argument",
    message: expect.stringContaining("DNS"),
  });
});
