import { readFile } from "node:fs/promises";
import { addAgent, addTenant, refusalOf } from "../../support/tenants.ts";
import {
  ALDER,
  choose,
  expect,
  fill,
  follow,
  invite,
  join,
  PASSWORD,
  pickAction,
  press,
  signInWithToken,
  submit,
  test,
  writeProgram,
} from "./fixtures.ts";

const csvFile = (text) => ({
  name: "accounts.csv",
  mimeType: "text/csv",
  buffer: Buffer.from(text),
});

test("the page has a strict policy, and only the console's paths get it", async ({ request }) => {
  const [first, second] = await Promise.all([request.get("/"), request.get("/accounts/x/domains")]);
  const policy = first.headers()["content-security-policy"];
  expect(policy).toContain("default-src 'none'; script-src 'self';");
  expect(policy).not.toMatch(/unsafe|\*|data:/);
  expect(second.headers()["content-security-policy"]).not.toBe(policy);

  const [script] = /\/assets\/[\w-]+\.js/.exec(await second.text());
  expect((await request.get(script)).headers()).toMatchObject({
    "cache-control": "public, max-age=31536000, immutable",
    "content-encoding": "gzip",
  });

  for (const path of ["/v1/nothing", "/assets/nothing.js", "/nothing"]) {
    expect(await (await request.get(path)).json()).toMatchObject({ code: "not_found" });
  }
  expect((await request.get("/mcp")).status()).toBe(405);
});

test("a file is previewed row by row, imported and exported", async ({ page, server }) => {
  const { client, account } = await addTenant(server, "Birch");
  const total = async () =>
    (await server.operator.call("accounts.list", { client_id: client.id })).total;
  await signInWithToken(page, server.token, "/accounts");
  await pickAction(page, "Accounts", "Import CSV");

  await page
    .locator("input[type=file]")
    .setInputFiles(csvFile(Buffer.from("client,name\nBirch,Müller", "latin1")));
  await expect(page.getByRole("alert")).toContainText("not UTF-8");

  await page
    .locator("input[type=file]")
    .setInputFiles(
      csvFile("client,name,status\nBirch,North,\nBirch,Birch,suspended\nBirch,South,asleep\n"),
    );
  await expect(page.locator("tbody tr")).toHaveText([
    /North.*New/,
    /Changed.*suspended/,
    /South.*Bad.*status/,
  ]);
  expect(await total()).toBe(1);
  await press(page, "Import 2 rows");
  await submit(page, "Import");
  await expect(page).toHaveURL(/accounts$/);
  expect(await total()).toBe(2);

  const download = page.waitForEvent("download");
  await pickAction(page, "Accounts", "Export CSV");
  expect(await readFile(await (await download).path(), "utf8")).toContain(
    `Birch,Birch,suspended,${account.id}`,
  );
});

test("search, filters and the page are in the URL, and one page is loaded", async ({
  page,
  server,
}) => {
  const rows = Array.from(
    { length: 60 },
    (_, n) => `Cedar,Shop ${n + 1},${n < 55 ? "active" : "closed"}`,
  );
  await server.operator.call("accounts.import_csv", {
    csv: `client,name,status\n${rows.join("\n")}`,
  });
  await signInWithToken(page, server.token, "/accounts");

  await page.getByRole("searchbox").pressSequentially("shop ");
  await expect(page).toHaveURL(/q=shop/);
  await choose(page, "Client", "Cedar");
  await expect(page.getByText("1–25 of 60")).toBeVisible();
  await press(page, "Next page");
  await page.reload();
  await expect(page.getByText("26–50 of 60")).toBeVisible();
  await expect(page.locator("tbody tr")).toHaveCount(25);
  await expect(page.getByRole("textbox", { name: "Client" })).toHaveValue("Cedar");

  await choose(page, "Status", "Closed");
  await expect(page.locator("tbody tr")).toHaveCount(5);
  await page.getByRole("searchbox").fill("no such thing");
  await expect(page.getByText("Nothing matches")).toBeVisible();
});

test("a name that looks like markup stays text", async ({ page, server }) => {
  const name = "<img src=x onerror=alert(1)><b>Elm</b>";
  const { account } = await addTenant(server, name);
  await signInWithToken(page, server.token, `/accounts/${account.id}/audit`);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(name);
  await expect(page).toHaveTitle(`${name} · Boxwright`);
  await expect(page.locator("summary").filter({ hasText: name })).toHaveCount(1);
  await expect(page.getByRole("main").locator("img, b")).toHaveCount(0);
});

test("only the playground loads the editor, which completes names and marks the failing line", async ({
  page,
  server,
}) => {
  const scripts = [];
  page.on(
    "request",
    (request) => request.resourceType() === "script" && scripts.push(request.url()),
  );
  await signInWithToken(page, server.token);
  await follow(page, "Accounts");
  await follow(page, "Alder Sales");
  await expect(page.getByRole("table", { name: "Domains" })).toBeVisible();
  expect(scripts).toEqual([expect.stringContaining("/index-")]);

  await follow(page, "Playground");
  const editor = page.getByRole("textbox", { name: "Program" });
  await expect(page.getByText("accounts.get", { exact: true })).toBeVisible();
  await writeProgram(page, "total = 1\n");
  await editor.pressSequentially("auth.who");
  await page.getByRole("option", { name: "auth.whoami" }).click();
  await editor.pressSequentially("().nmae");
  await editor.press("ControlOrMeta+Enter");
  await expect(page.getByRole("alert")).toContainText("on line 2");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("auth.whoami().nmae");
  await editor.pressSequentially("x");
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);
  await expect(page.getByRole("button", { name: "Run for real" })).toBeDisabled();
});

test("a failed read can be tried again, and a revoked token ends the session", async ({
  page,
  server,
}) => {
  const { account, owner } = await addTenant(server, "Fir");
  const agent = { account_id: account.id, service_account_id: owner.id };
  const { token } = await server.operator.call("auth.service_accounts.rotate", agent);
  await signInWithToken(page, token, `/accounts/${account.id}/domains`);
  await expect(page.getByText("No domains yet")).toBeVisible();

  await page.context().setOffline(true);
  await follow(page, "Forwarding");
  await expect(page.getByRole("alert")).toContainText("The server cannot be reached.");
  await page.context().setOffline(false);
  await press(page, "Try again");
  await expect(page.getByText("No mail is forwarded")).toBeVisible();

  await server.operator.call("auth.service_accounts.revoke", agent);
  await follow(page, "Tokens");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Sign in");
});

test("an owner invites an existing user, who signs in to accept, and then takes the role away", async ({
  page,
  server,
}) => {
  const { account } = await addTenant(server, "Hazel");
  await server.operator.call("users.add", { email: "noor@hazel.example", password: PASSWORD });
  const members = `/accounts/${account.id}/members`;
  await signInWithToken(page, server.token, members);
  await press(page, "Invite");
  await fill(page, { Email: "noor@hazel.example" });
  await choose(page, "Role", "Editor");
  await submit(page, "Create invitation");
  const link = await page.locator("[data-label=Link]").innerText();

  await page.context().clearCookies();
  await page.goto(link);
  await page.getByLabel("Password", { exact: true }).fill(PASSWORD);
  await press(page, "Sign in");
  await press(page, "Accept invitation");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Hazel");

  await page.context().clearCookies();
  await signInWithToken(page, server.token, members);
  await expect(page.getByText("Editor on the whole account")).toBeVisible();
  await pickAction(page, "noor@hazel.example", "Take away Editor");
  await submit(page, "Take away");
  await expect(page.getByText("No members yet")).toBeVisible();
});

test("a mailbox gets an alias, a quota and a password, and its account gets forwarding", async ({
  page,
  server,
}) => {
  await join(page, await invite(server, { grant_kind: "account_owner" }));
  await follow(page, "Mailboxes");
  await follow(page, "elif@alder.example");
  await press(page, "Add alias");
  await fill(page, { Address: "press@alder.example" });
  await submit(page, "Add alias");
  await expect(page.getByRole("cell", { name: "press@alder.example", exact: true })).toBeVisible();

  await pickAction(page, "elif@alder.example", "Edit mailbox");
  await fill(page, { "Quota in GB": "7.5" });
  await submit(page, "Save");
  await expect(page.getByText("of 7.5 GB")).toBeVisible();
  await pickAction(page, "elif@alder.example", "Set a new password");
  await submit(page, "Make a password");
  await expect(page.locator("[data-label=Password]")).toHaveText(/\S{20}/);
  await submit(page, "Done");

  await page.goto(`/accounts/${ALDER}/forwarding`);
  await press(page, "Add forwarding");
  await fill(page, { "Send a copy to": "elif@alder.example" });
  await choose(page, "Of the mail for", "One workspace");
  // Typing a name is not choosing it, and must not pass for the whole account.
  await page.getByRole("textbox", { name: "Workspace" }).fill("Nowhere");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toHaveText("Choose a workspace from the list.");
  await page.getByRole("textbox", { name: "Workspace" }).fill("Outr");
  await page.getByRole("option", { name: "Outreach" }).click();
  await submit(page, "Add forwarding");
  await expect(page.getByRole("row", { name: /elif@alder/ })).toContainText("Mail for Outreach");
});

test("an account is added with a new client, and a group passes its role to a token", async ({
  page,
  server,
}) => {
  await signInWithToken(page, server.token, "/accounts");
  await press(page, "Add account");
  await submit(page, "Add a new client");
  await fill(page, { "Account name": "Ivy Shop", "New client's name": "Ivy" });
  await submit(page, "Add account");
  await expect(page.getByText("No domains yet")).toBeVisible();
  const account_id = page.url().split("/").at(-2);
  const agent = await addAgent(server, account_id);

  await follow(page, "Members");
  await press(page, "Add group");
  await fill(page, { Name: "Readers" });
  await submit(page, "Add group");
  await pickAction(page, "Readers", "Give a role");
  await submit(page, "Give role");
  await pickAction(page, "Readers", "Add a member");
  await choose(page, "Person or token", "Agent (token)");
  await submit(page, "Add member");
  await expect(page.getByText("The member is added.")).toBeVisible();
  expect(await agent.call("accounts.get", { account_id })).toMatchObject({
    client: { name: "Ivy" },
  });

  await pickAction(page, "Readers", "Show members");
  await pickAction(page, "Agent", "Take out");
  await submit(page, "Take out");
  await expect(page.getByText("The member is out of the group.")).toBeVisible();
  expect(await refusalOf(agent.call("accounts.get", { account_id }))).toMatchObject({
    code: "not_found",
  });

  await pickAction(page, "Ivy Shop", "Delete account");
  await submit(page, "Delete account");
  await expect(page).toHaveURL(/accounts$/);
});
