import { expect, test } from "vitest";
import { useServer } from "../support/server.ts";
import { addTenant } from "../support/tenants.ts";

const server = useServer();

test("each row has the outcome that importing it then has, and nothing is written", async () => {
  const { call } = server.operator;
  const { client } = await addTenant(server, "Alder");
  await call("accounts.add", { client_id: client.id, name: "Shop" });
  const csv = `client,name,status
Alder,alder,
Alder,Shop,closed
Birch,North,
Birch,South,asleep
Birch,north,
Birch,East,`;

  const before = await call("audit.list", {});
  const { rows, parts, ...counts } = await call("accounts.preview_import", { csv });
  expect(await call("audit.list", {})).toEqual(before);
  expect(rows.map(({ name, outcome, detail }) => [name, outcome, detail])).toEqual([
    ["alder", "unchanged", null],
    ["Shop", "updated", 'The status changes from "active" to "closed".'],
    ["North", "created", "Also adds the client."],
    ["South", "failed", expect.stringContaining("status")],
    ["north", "failed", expect.stringContaining("repeats row 3")],
    ["East", "created", null],
  ]);

  const result = await call("accounts.import_csv", { csv, on_error: "skip" });
  expect(counts).toEqual({ ...result, failed: result.failed.length });
});

test("a long file is listed in parts, which an outcome narrows", async () => {
  const lines = Array.from({ length: 120 }, (_, n) => `Cedar,Shop ${n},${n % 2 ? "x" : "active"}`);
  const csv = `client,name,status\n${lines.join("\n")}`;
  const preview = await server.operator.call("accounts.preview_import", {
    csv,
    outcome: "failed",
    part: 2,
  });
  expect(preview).toMatchObject({ created: 60, failed: 60, parts: 2 });
  expect(preview.rows.map(({ row }) => row)).toEqual([
    102, 104, 106, 108, 110, 112, 114, 116, 118, 120,
  ]);
});

test("another tenant's account looks like one that does not exist", async () => {
  const [own, other] = [await addTenant(server, "Elm"), await addTenant(server, "Fir")];
  const csv = `client,name,id\nFir,Fir,\nOak,Oak,\nFir,Renamed,${other.account.id}`;
  const { rows } = await own.owner.call("accounts.preview_import", { csv });
  expect(rows.map(({ outcome }) => outcome)).toEqual(["failed", "failed", "failed"]);
  expect(rows[0].detail).toContain('there is no client "Fir"');
  expect(rows[1].detail).toContain('there is no client "Oak"');
});
