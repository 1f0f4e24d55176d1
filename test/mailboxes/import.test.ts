import { expect, test } from "vitest";
import { useServer } from "../support/server.ts";
import { addAgent, refusalOf } from "../support/tenants.ts";
import { addSite, on } from "./site.ts";

const server = useServer();

test("a spreadsheet's file imports, and its export imports back unchanged", async () => {
  const { at, call, deliveries } = await addSite(server);
  const csv = [
    "\ufeffStaff;;;",
    "E-Mail;First Name;Surname;Aliases",
    `${at("Ann")};=1+1;Lee, Ann;"${at("sales")}; ${at("*")}"`,
    `${at("bob")};;;`,
  ].join("\r\n");
  expect(await call("mailboxes.import_csv", { csv })).toMatchObject({ created: 2, failed: [] });
  expect(await deliveries(at("unknown"))).toEqual([at("ann")]);

  const exported = await call("mailboxes.export_csv");
  expect(exported.csv).toBe(
    `email,first_name,last_name,aliases\r\n${at("ann")},'=1+1,"Lee, Ann",${at("sales")} ${at("*")}\r\n${at("bob")},,,\r\n`,
  );
  for (const file of [exported, { csv }]) {
    const result = await call("mailboxes.import_csv", file);
    expect(result).toEqual({ created: 0, updated: 0, unchanged: 2, failed: [] });
  }
});

test("an absent column changes nothing, and a named catch-all survives an export", async () => {
  const { addMailbox, at, call } = await addSite(server);
  const mailbox = (await addMailbox("ann")).id;
  await call("mailboxes.aliases.create", { mailbox, alias: at("all"), is_catch_all: true });
  expect((await call("mailboxes.import_csv", await call("mailboxes.export_csv"))).unchanged).toBe(
    1,
  );

  const csv = `email,last_name,aliases\n${at("ann")},Lee,${at("info")}`;
  expect((await call("mailboxes.import_csv", { csv })).updated).toBe(1);
  expect(await call("mailboxes.get", { mailbox })).toMatchObject({
    first_name: "First",
    last_name: "Lee",
    aliases: [
      { alias: at("all"), is_catch_all: true },
      { alias: at("info"), is_catch_all: false },
    ],
  });
});

test("rows a, b, a change nothing, and the error names the third", async () => {
  const { at, call } = await addSite(server);
  const csv = ["email", at("a"), at("b"), at("A")].join("\n");
  const refusal = await refusalOf(call("mailboxes.import_csv", { csv }));
  expect(refusal.errors).toEqual([{ field: "row 3", message: "Row 3 (line 4): it repeats row 1" }]);
  expect((await call("mailboxes.list")).total).toBe(0);
});

test("each row is held to the caller's domains and to addresses taken by earlier rows", async () => {
  const site = await addSite(server);
  const { at } = site;
  const other = await site.addDomain();
  const grants = ["mailbox.create", "alias.manage"].map((key) => on("domain", site.domain, key));
  const call = site.inAccount(await addAgent(server, site.account_id, grants));
  const rows = [
    `${at("a")},${at("x")} ${at("*")}`,
    `${at("x")},`,
    `${at("b")},${at("a")}`,
    `${at("c")},${at("*")}`,
    `d@${other.name},`,
    `${at("e")},e@${other.name}`,
    "nonsense,",
  ];
  const csv = ["email,aliases", ...rows].join("\n");
  const { created, failed } = await call("mailboxes.import_csv", { csv, on_error: "skip" });
  expect([created, ...failed.map(({ code }) => code)]).toEqual([
    1,
    ...["conflict", "conflict", "conflict", "not_found", "not_found", "invalid_argument"],
  ]);
});

test("a directory's marked headings are read, and numbered alias columns are refused", async () => {
  const { at, call } = await addSite(server);
  const csv = [
    "First Name [Required],Last Name [Required],Email Address [Required],Recovery Email,Status [READ ONLY]",
    `Ann,Lee,${at("ann")},ann@outside.test,Active`,
  ].join("\n");
  await call("mailboxes.import_csv", { csv });
  const mailbox = await call("mailboxes.get", { mailbox: at("ann") });
  expect(mailbox).toMatchObject({ first_name: "Ann", last_name: "Lee" });

  const numbered = `email,Alias,Alias 2\n${at("bob")},${at("b")},${at("c")}`;
  const refusal = await refusalOf(call("mailboxes.import_csv", { csv: numbered }));
  expect(refusal.message).toContain('"Alias 2" that looks like "aliases"');
});
