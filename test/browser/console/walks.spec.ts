import {
  ALDER,
  choose,
  expect,
  expectAccessible,
  fill,
  follow,
  invite,
  join,
  PASSWORD,
  pickAction,
  press,
  submit,
  test,
  writeProgram,
} from "./fixtures.ts";

const heading = (page) => page.getByRole("heading", { level: 1 });
const lastSegment = (page, back = 1) => new URL(page.url()).pathname.split("/").at(-back);

test("the operator goes from the printed link to a program in the audit trail", async ({
  page,
  server,
  dns,
}) => {
  test.slow();
  const { call } = server.operator;

  await test.step("sign in", async () => {
    await page.goto(server.signInLink);
    await expect(heading(page)).toHaveText("Overview");
    await expect(page).toHaveURL(`${server.url}/`);
    expect(await page.evaluate(() => document.cookie)).toBe("");
    expect(await page.context().cookies()).toMatchObject([{ httpOnly: true, sameSite: "Strict" }]);
  });

  const account_id = await test.step("add an account", async () => {
    await follow(page, "Accounts");
    await press(page, "Add account");
    await fill(page, { "Account name": "Larch Studio" });
    await choose(page, "Client", "Harbour Books");
    await submit(page, "Add account");
    await expect(page.getByText("No domains yet")).toBeVisible();
    await expect(heading(page)).toHaveText("Larch Studio");
    return lastSegment(page, 2);
  });

  await test.step("add and verify a domain", async () => {
    await press(page, "Add domain");
    await fill(page, { Domain: "not a domain" });
    await submit(page, "Add domain");
    await expect(page.getByRole("dialog").getByLabel("Domain", { exact: true })).toHaveAttribute(
      "aria-invalid",
      "true",
    );
    await expectAccessible(page);
    await fill(page, { Domain: "larch.example" });
    await submit(page, "Add domain");

    await press(page, "Verify");
    await expect(page.getByText("No such record")).toHaveCount(5);
    dns.publish(await call("domains.dns.list", { account_id, domain: "larch.example" }));
    await press(page, "Verify");
    await expect(page.getByText("Every record is as it should be.")).toBeVisible();
    await expect(page.getByText("Active", { exact: true })).toBeVisible();
    await page.reload();
    await expect(page.getByText("OK", { exact: true })).toHaveCount(5);
  });

  await test.step("add a mailbox", async () => {
    await press(page, "Mailboxes");
    await press(page, "Add mailbox");
    await fill(page, { "First name": "Ann", "Last name": "Lee", Address: "ann" });
    await submit(page, "Add mailbox");
    await expect(heading(page)).toHaveText("ann@larch.example");
    await expect(page.getByText("0 B of 5 GB")).toBeVisible();
    await expect(page.getByText("mail.boxwright.test")).toBeVisible();
  });

  await test.step("make a token for that domain alone", async () => {
    await call("domains.add", { account_id, domain: "other.example" });
    await follow(page, "Larch Studio");
    await follow(page, "Tokens");
    await press(page, "Create token");
    await fill(page, { Name: "Helpdesk agent" });
    await choose(page, "Applies to", "One domain");
    await choose(page, "Domain", "larch.example");
    await submit(page, "Create token");

    const token = await page.locator("[data-label=Token]").innerText();
    await expect(page.getByRole("tabpanel")).toContainText(`${server.url}/mcp`);
    await expect(page.getByRole("tabpanel")).toContainText(token);
    await submit(page, "Done");
    await expect(page.getByText("Viewer on larch.example")).toBeVisible();
    expect(await page.content()).not.toContain(token);
    const seen = await server.as(token).call("domains.list", { account_id });
    expect(seen.items.map(({ name }) => name)).toEqual(["larch.example"]);
  });

  await test.step("dry-run a program, and then run it", async () => {
    const count = async () => (await call("mailboxes.list", { account_id })).total;
    await follow(page, "Playground");
    await writeProgram(
      page,
      `for name in ["bo", "cy"]:
    mailboxes.add("${account_id}", "larch.example", name, "Lee", name)
print("added both")
2 ** 64`,
    );
    await expect(page.getByRole("button", { name: "Run for real" })).toBeDisabled();
    await press(page, "Dry run");
    await expect(page.getByText("Simulated")).toHaveCount(2);
    await expect(page.locator("[data-label=Value]")).toHaveText("18446744073709551616");
    await expect(page.locator("[data-label=Printed]")).toHaveText("added both");
    expect(await count()).toBe(1);

    await press(page, "Run for real");
    await expect(page.getByRole("dialog")).toContainText("mailboxes.add2 times");
    await submit(page, "Run");
    await expect(page.getByRole("heading", { name: "Real run" })).toBeVisible();
    expect(await count()).toBe(3);
  });

  await test.step("find it in the audit trail", async () => {
    await follow(page, "Find it in the audit trail");
    await expect(page.getByRole("article")).toHaveCount(1);
    await expect(page.getByRole("article")).toContainText("through a program");
    await expect(page.locator("summary")).toHaveText([/mailboxes\.addbo/, /mailboxes\.addcy/]);
  });

  await test.step("the link works only once", async () => {
    await press(page, "Operator");
    await page.getByRole("menuitem", { name: "Sign out" }).click();
    await expect(heading(page)).toHaveText("Sign in");
    await page.goto(server.signInLink);
    await expect(heading(page)).toHaveText("This link does not work");
  });
});

test("a viewer joins, signs in, and is offered no write", async ({ page, server }) => {
  test.slow();
  const invitation = await invite(server, { role_key: "viewer" });
  await join(page, invitation);
  await expect(heading(page)).toHaveText("Alder Sales");

  await page.context().clearCookies();
  await page.goto(`/accounts/${ALDER}/mailboxes`);
  await page.getByLabel("Email").fill(invitation.email);
  await page.getByLabel("Password", { exact: true }).fill("not the password");
  await press(page, "Sign in");
  await expect(page.getByRole("alert")).toBeVisible();
  await page.getByLabel("Password", { exact: true }).fill(PASSWORD);
  await press(page, "Sign in");

  const links = (name) => page.getByRole("navigation", { name, exact: true }).getByRole("link");
  await expect(links("Main")).toHaveText(["Overview", "Accounts", "Playground", "API reference"]);
  await expect(links("Account")).toHaveText(["Domains", "Mailboxes", "Forwarding", "Workspaces"]);

  /** Every button and menu item of a view, but for those that only copy. */
  async function offersAt(path, landmark) {
    await page.goto(path);
    await expect(page.getByRole("main").getByText(landmark).first()).toBeVisible();
    await expectAccessible(page);
    const offers = new Set();
    for (const button of await page.getByRole("main").getByRole("button").all()) {
      const name = (await button.getAttribute("aria-label")) ?? (await button.innerText());
      if (!name.startsWith("Actions for")) {
        if (!name.startsWith("Copy")) offers.add(name);
        continue;
      }
      await button.click();
      await expect(page.getByRole("menu")).toBeVisible();
      for (const item of await page.getByRole("menuitem").allInnerTexts()) offers.add(item);
      await button.click();
      await expect(page.getByRole("menu")).toHaveCount(0);
    }
    return [...offers];
  }

  const account = `/accounts/${ALDER}`;
  expect(await offersAt("/", "get-alder.example")).toEqual([]);
  expect(await offersAt("/accounts", "Alder Sales")).toEqual(["Export CSV"]);
  expect(await offersAt(`${account}/domains`, "alder.example")).toEqual(["Show zone file"]);
  expect(await offersAt(`${account}/domains/alder.example`, "Expected")).toEqual([
    "Mailboxes",
    "Re-check DNS",
    "Show zone file",
  ]);
  expect(await offersAt(`${account}/mailboxes`, "ann@alder.example")).toEqual(["Export CSV"]);
  expect(await offersAt(`${account}/mailboxes/ann@alder.example`, "sales@")).toEqual([]);
  expect(await offersAt(`${account}/forwarding`, "ann@alder.example")).toEqual([]);
  expect(await offersAt(`${account}/workspaces`, "Outreach")).toEqual([]);
  expect(await offersAt(`${account}/tokens`, "This is not open to you")).toEqual([]);

  await follow(page, "Playground");
  await expect(page.getByText("mailboxes.list", { exact: true })).toBeAttached();
  await expect(page.getByText("mailboxes.add", { exact: true })).toHaveCount(0);
});

test("someone with a role on one domain finds it, and may change only what is in it", async ({
  page,
  server,
}) => {
  const domain = await server.operator.call("domains.get", {
    account_id: ALDER,
    domain: "try-alder.example",
  });
  const role = { role_key: "domain_manager", resource_type: "domain", resource_id: domain.id };
  await join(page, await invite(server, role));
  await follow(page.getByRole("banner"), "Overview");
  await follow(page.getByRole("region", { name: "Shared with you" }), "try-alder.example");
  await expect(page.getByRole("row")).toHaveText([/Domain/, /try-alder\.example/]);
  await expect(page.getByRole("button", { name: "Add domain" })).toHaveCount(0);

  await follow(page, "Mailboxes");
  await pickAction(page, "ben@try-alder.example", "Delete mailbox");
  await submit(page, "Cancel");
  await pickAction(page, "ben@try-alder.example", "Delete mailbox");
  await submit(page, "Delete mailbox");
  await pickAction(page, "deleted ben@try-alder.example", "Restore");
  await expect(page.getByRole("link", { name: "ben@try-alder.example" })).toBeVisible();
});
