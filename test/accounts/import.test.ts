import { randomUUID } from "node:crypto";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { useServer } from "../support/server.ts";
import { addAgent, addTenant, refusalOf } from "../support/tenants.ts";

const server = useServer();

const importCsv = (csv, more = {}) => server.operator.call("accounts.import_csv", { csv, ...more });
const unique = () => `Client ${randomUUID()}`;

async function accountsOf(client) {
  const { items } = await server.operator.call("accounts.search", { query: client });
  return items.map(({ name, status }) => [name, status]);
}

describe("a file as spreadsheets save it imports like a clean one", () => {
  test.each([
    ["clean", 'client,name,status\n@,"Müller, Ann",active\n@,Ops,closed\n'],
    ["semicolons", "client;name;status\n@;Müller, Ann;active\n@;Ops;closed"],
    ["tabs", "client\tname\tstatus\n@\tMüller, Ann\t\n@\tOps\tclosed"],
    ["a separator hint", "sep=;\nclient;name;status\n@;Müller, Ann;active\n@;Ops;closed"],
    [
      "a byte-order mark",
      '\ufeff"client",name,status\r\n@,"Müller, Ann",active\r\n@,Ops,closed\r\n',
    ],
    ["old Mac line ends", 'client,name,status\r@,"Müller, Ann",active\r@,Ops,closed\r'],
    ["other case", 'CLIENT,Name, Status \n@,"Müller, Ann",ACTIVE\n@,Ops,Closed'],
    ["longer headings", 'Client Name,Account Name,Status\n@,"Müller, Ann",active\n@,Ops,closed'],
    ["blank rows", '\n\nclient,name,status\n,,\n@,"Müller, Ann",active\n  \n@,Ops,closed\n,,\n'],
    ["a title", "Accounts, March;;\n;;\nclient;name;status\n@;Müller, Ann;active\n@;Ops;closed"],
    [
      "marked headings",
      'Client*,Name [Required],Status (optional)\n@,"Müller, Ann",\n@,Ops,closed',
    ],
    [
      "notes of several lines",
      '\ufeffclient,name,status,notes\r\n@,"Müller, Ann",,"""Ä""\r\nb" \r\n,,\r\n@,Ops,closed,"c\nd"',
    ],
    ["a bare quote", 'client,name,status,notes\n@,"Müller, Ann",,5" disk\n@,Ops,closed,"a" b'],
    [
      "a header repeated in other words",
      'client,name,status\n@,"Müller, Ann",\nClient Name,NAME,Status,\nclient,name\n@,Ops,closed',
    ],
    ["spaces", 'client, name, status\n@, "Müller, Ann", active\n@, Ops , closed'],
    ["other columns", ',notes,status,name,client,\n1,x,active,"Müller, Ann",@,\n2,,closed,Ops,@,'],
    ["a repeated header", 'client,name,status\n@,"Müller, Ann",\nclient,name,status\n@,Ops,closed'],
  ])("%s", async (_, template) => {
    const client = unique();
    const csv = template.replaceAll("@", client);
    expect(await importCsv(csv)).toEqual({ created: 2, updated: 0, unchanged: 0, failed: [] });
    expect(await accountsOf(client)).toEqual([
      ["Müller, Ann", "active"],
      ["Ops", "closed"],
    ]);
    expect(await importCsv(csv)).toEqual({ created: 0, updated: 0, unchanged: 2, failed: [] });
  });
});

test("an empty cell between tabs keeps its place", async () => {
  const client = unique();
  await importCsv(`client\tstatus\tname\n${client}\t\tOps`);
  expect(await accountsOf(client)).toEqual([["Ops", "active"]]);
});

describe("a file that cannot be read for certain is refused with its cause", () => {
  test.each([
    ["", /is empty/],
    ["customer,name\n@,A", /no header with client; the closest row is "customer, name"/],
    ["client,name,Name\n@,A,B", /two columns that mean "name"/],
    ["client,name,stauts\n@,A,closed", /"stauts" that looks like "status"/],
    ['client,name\n@,A\n@,"B', /Quote Not Closed/],
    [
      'client,name,"notes\n@,A,x\n@,B,27" screen\n@,C,y',
      /stray quote in the first row from line 1/,
    ],
    ["client,name\n@,A\nname,client\nB,@", /second header on line 3, with other columns/],
    ["client,name,notes\n@,A,x\nnotes,client,name\ny,@,B", /second header on line 3/],
    ["client,name,notes\n@,A,x\nclient,name,status\n@,B,closed", /second header on line 3/],
    [
      "client,name,Status [READ ONLY]\n@,A,closed",
      /"Status \[READ ONLY\]" that looks like "status"/,
    ],
    ["client,name,Name 2\n@,A,B", /"Name 2" that looks like "name"/],
    [
      'client,name,notes\n@,A,\n@,B,"big\n@,C,x\n@,D,"small"',
      /stray quote in the first row from line 3 on/,
    ],
    ["client,name\n@,A\n@,Lee, Ann", /Row 2 \(line 3\): it has more cells than the header/],
    ["client,name\n@,a\n@,b\n@,A", /Row 3 \(line 4\): it repeats row 1/],
    ["client,name,status\n@,A,paused", /status: must be one of active, suspended, closed/],
    ["client,name\n@,A\n@,", /Row 2 \(line 3\): name: is required/],
  ])("%j", async (template, cause) => {
    const client = unique();
    const refusal = await refusalOf(importCsv(template.replaceAll("@", client)));
    expect(refusal.code).toBe("invalid_argument");
    expect(refusal.message).toMatch(cause);
    expect((await server.operator.call("clients.list", { search: client })).total).toBe(0);
  });
});

test("skipping imports the good rows and lists the bad", async () => {
  const client = unique();
  const csv = `client,name,id\n${client},A,\n${client},B,nope\n${client},a,`;
  expect(await importCsv(csv, { on_error: "skip" })).toMatchObject({
    created: 1,
    failed: [
      { row: 2, code: "invalid_argument" },
      { row: 3, code: "conflict" },
    ],
  });
  expect(await accountsOf(client)).toEqual([["A", "active"]]);
});

test("a row matches by id, else by name, and an absent column changes nothing", async () => {
  const client = unique();
  const id = randomUUID();
  await importCsv(`client,name,status,id\n${client},A,closed,${id}\n${client},B,closed,`);

  const csv = `client,name,id\n${client.toUpperCase()},Renamed,${id}\n${client},b,`;
  expect(await importCsv(csv)).toMatchObject({ created: 0, updated: 1, unchanged: 1 });
  expect((await accountsOf(client)).sort()).toEqual([
    ["B", "closed"],
    ["Renamed", "closed"],
  ]);
});

test("a match that is ambiguous is a bad row", async () => {
  const { client } = await addTenant(server, unique());
  await server.operator.call("accounts.add", { client_id: client.id, name: client.name });
  const refusal = await refusalOf(importCsv(`client,name\n${client.name},${client.name}`));
  expect(refusal.message).toMatch(/several accounts have this name/);
});

test("a customer's import stays inside its own client and rights", async () => {
  const name = unique();
  const { account, owner } = await addTenant(server, name);
  const namesake = await addTenant(server, name);
  const rows = [
    `${name},${name},closed,`,
    `${name},New,,`,
    `${unique()},New,,`,
    `${name},Stolen,,${namesake.account.id}`,
  ];
  const values = { csv: ["client,name,status,id", ...rows].join("\n"), on_error: "skip" };
  const codesFor = async (caller) =>
    (await caller.call("accounts.import_csv", values)).failed.map(({ row, code }) => [row, code]);

  expect((await codesFor(owner)).map(([row]) => row)).toEqual([1, 2, 3, 4]);
  const onClient = { capability_key: "account.manage", resource_type: "client" };
  expect(await codesFor(await addAgent(server, account.id, [onClient]))).toEqual([
    [3, "not_found"],
    [4, "permission_denied"],
  ]);
  expect((await namesake.owner.call("accounts.list")).items).toEqual([namesake.account]);
});

test("concurrent imports of one file make each account once", async () => {
  const client = unique();
  const results = await Promise.all([1, 2, 3].map(() => importCsv(`client,name\n${client},A`)));
  expect(results.map(({ created }) => created).sort()).toEqual([0, 0, 1]);
});

test("any name survives a list, an export and import, and never starts a formula", async () => {
  const piece = fc.constantFrom(..."=+-@'\",;| aÉ😀\\\u2028", "name");
  const name = fc.string({ unit: piece, minLength: 1 }).filter((text) => text.trim() !== "");
  const property = fc.asyncProperty(name, async (text) => {
    const { owner } = await addTenant(server, text);
    const { csv } = await owner.call("accounts.export_csv");
    const [listed] = (await owner.call("accounts.list")).items;
    expect(listed).toEqual(await owner.call("accounts.get", { account_id: listed.id }));
    expect(csv).not.toMatch(/\n"?[=+\-@]/);
    expect(await importCsv(csv)).toEqual({ created: 0, updated: 0, unchanged: 1, failed: [] });
  });
  await fc.assert(property, { seed: 7, numRuns: 40 });
});
