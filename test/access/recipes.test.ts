import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { runner } from "../support/programs.ts";
import { useServer } from "../support/server.ts";
import { addTenant } from "../support/tenants.ts";
import { codeOf, inAccount } from "./setting.ts";

const server = useServer();
const guide = readFileSync(new URL("../../docs/access.md", import.meta.url), "utf8");

test("the guide's recipes make the agents that it describes", async () => {
  const { client, account } = await addTenant(server);
  const sibling = await server.operator.call("accounts.add", { client_id: client.id, name: "Two" });
  await addTenant(server);
  const agents = [];
  for (const [, code] of guide.matchAll(/```python\n(.*?)```/gs)) {
    const reply = await runner(server)(`account_id = "${account.id}"\n${code}`);
    agents.push(server.as(reply.result.last_value));
  }

  const [reader, manager] = agents;
  expect((await reader.call("accounts.list")).total).toBe(1);
  expect(await codeOf(inAccount(reader, account)("workspaces.add", { name: "New" }))).toBe(
    "permission_denied",
  );
  expect((await manager.call("accounts.list")).total).toBe(2);
  await inAccount(manager, sibling)("workspaces.add", { name: "New" });
  expect(await codeOf(inAccount(manager, sibling)("auth.groups.list"))).toBe("permission_denied");
});
