import {
  ALDER,
  expect,
  expectAccessible,
  fill,
  invite,
  press,
  signInWithToken,
  submit,
  test,
  writeProgram,
} from "./fixtures.ts";

const ACCOUNT = `/accounts/${ALDER}`;
const CSV =
  "client,name,status\nAlder Outdoor,Alder Sales,\nAlder Outdoor,Alder Outlet,active\nPine & Co,Pine Retail,\nPine & Co,Pine Trade,asleep\n";

const VIEWS = {
  overview: "/",
  accounts: "/accounts",
  clients: "/clients",
  users: "/users",
  audit: "/audit",
  domains: `${ACCOUNT}/domains`,
  domain: `${ACCOUNT}/domains/get-alder.example`,
  mailboxes: `${ACCOUNT}/mailboxes`,
  mailbox: `${ACCOUNT}/mailboxes/ann@alder.example`,
  forwarding: `${ACCOUNT}/forwarding`,
  workspaces: `${ACCOUNT}/workspaces`,
  members: `${ACCOUNT}/members`,
  "account-audit": `${ACCOUNT}/audit`,
  "not-found": `${ACCOUNT}/domains/gone.example`,
  import: "/accounts/import",
};

/** Size decides the layout and the scheme the contrast, so two passes cover all four. */
const SCREENS = [
  { size: "desktop", viewport: { width: 1280, height: 800 }, colorScheme: "light" },
  { size: "phone", viewport: { width: 375, height: 740 }, colorScheme: "dark" },
] as const;

for (const { size, viewport, colorScheme } of SCREENS) {
  test.describe(`${size}, ${colorScheme}`, () => {
    test.use({ viewport, colorScheme });

    test("every view opens from its URL, fits the screen and passes axe", async ({
      page,
      server,
    }) => {
      test.setTimeout(300_000);

      /** With SCREENSHOTS set to a folder, also saves a picture there. */
      async function inspect(name) {
        await expectAccessible(page);
        const width = await page.evaluate(() => document.documentElement.scrollWidth);
        expect.soft(width, name).toBeLessThanOrEqual(viewport.width);
        const folder = process.env.SCREENSHOTS;
        if (folder)
          await page.screenshot({
            path: `${folder}/${size}-${colorScheme}-${name}.png`,
            fullPage: true,
          });
      }

      async function visit(name, path) {
        await page.goto(path);
        await expect(page.getByRole("main")).not.toBeEmpty();
        await inspect(name);
      }

      await visit("sign-in", "/");
      await visit("invitation", (await invite(server, { role_key: "editor" })).accept_url);
      await signInWithToken(page, server.token);
      for (const [name, path] of Object.entries(VIEWS)) await visit(name, path);

      const file = { name: "accounts.csv", mimeType: "text/csv", buffer: Buffer.from(CSV) };
      await page.locator("input[type=file]").setInputFiles(file);
      await expect(page.getByRole("table")).toBeVisible();
      await inspect("import-preview");

      await page.goto(`${ACCOUNT}/tokens`);
      await press(page, "Create token");
      await fill(page, { Name: "Outreach agent" });
      await inspect("token-form");
      await submit(page, "Create token");
      await expect(page.getByRole("tabpanel")).toBeVisible();
      await inspect("token-shown");
      await submit(page, "Done");
      await inspect("tokens");

      await page.goto("/playground");
      await press(page, "Dry run");
      await expect(page.getByText("Nothing was changed.")).toBeVisible();
      await inspect("playground");
      await writeProgram(page, 'print("so far")\nacounts.list()');
      await press(page, "Dry run");
      await expect(page.getByRole("alert")).toBeVisible();
      await inspect("playground-failed");
    });
  });
}
