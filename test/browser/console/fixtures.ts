import { randomUUID } from "node:crypto";
import { AxeBuilder } from "@axe-core/playwright";
import { startDnsServer } from "../../support/dns-server.ts";
import { test as base, expect, serve } from "../support/fixtures.ts";

export const PASSWORD = "correct horse battery staple";

/** `server` holds the sample data and asks `dns`. A test fails if its page asks another origin. */
export const test = base.extend({
  dns: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const dns = await startDnsServer();
      await use(dns);
      await dns.close();
    },
    { scope: "worker" },
  ],

  server: [
    ({ dns }, use) =>
      serve(use, ["--demo", "--dns-servers", dns.address, "--mail-host", "mail.boxwright.test"]),
    { scope: "worker" },
  ],

  baseURL: ({ server }, use) => use(server.url),

  async page({ page, server }, use) {
    const origins = new Set([server.url]);
    page.on("request", (request) => origins.add(new URL(request.url()).origin));
    await use(page);
    expect([...origins]).toEqual([server.url]);
  },
});

export { expect };

/** The sample account. */
export const ALDER = "3c90c3cc-0d44-4b50-8888-8dd25736052a";

export async function signInWithToken(page, token, path = "/") {
  await page.goto(path);
  await page.getByRole("button", { name: "Use a token instead" }).click();
  await page.getByLabel("Token", { exact: true }).fill(token);
  await press(page, "Sign in");
  await expect(page.getByRole("banner")).toBeVisible();
}

/** An invitation to the sample account, for an address that no user has. */
export function invite(server, assignment) {
  return server.operator.call("auth.invitations.create", {
    account_id: ALDER,
    email: `sam-${randomUUID().slice(0, 4)}@agency.example`,
    assignments: [assignment],
    note: "Welcome aboard.",
  });
}

export async function join(page, invitation) {
  await page.goto(invitation.accept_url);
  await page.getByLabel("Choose a password").fill(PASSWORD);
  await press(page, "Accept invitation");
  await expect(page.getByRole("banner")).toBeVisible();
}

export function press(within, name) {
  return within.getByRole("button", { name, exact: true }).click();
}

export function follow(within, name) {
  return within.getByRole("link", { name, exact: true }).click();
}

export async function choose(page, label, option) {
  // A dialog comes after the view behind it, which may have a filter of the same name.
  await page.getByRole("textbox", { name: label, exact: true }).last().click();
  await page.getByRole("option", { name: option, exact: true }).click();
}

export async function pickAction(page, on, action) {
  await press(page, `Actions for ${on}`);
  await page.getByRole("menuitem", { name: action }).click();
}

/** Fills the open dialog's text fields by their labels. */
export async function fill(page, fields) {
  for (const [label, text] of Object.entries(fields)) {
    await page.getByRole("dialog").getByLabel(label, { exact: true }).fill(text);
  }
}

export async function writeProgram(page, code) {
  await page.getByRole("textbox", { name: "Program" }).press("ControlOrMeta+a");
  await page.keyboard.insertText(code);
}

export function submit(page, name) {
  return press(page.getByRole("dialog"), name);
}

/** Waits until nothing loads or moves, and then has axe read the page. */
export async function expectAccessible(page) {
  await expect(page.getByRole("status", { name: "Loading" })).toHaveCount(0);
  await page.waitForFunction(() => document.getAnimations().length === 0);
  const { violations } = await new AxeBuilder({ page }).options({ preload: false }).analyze();
  const faults = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
  expect.soft(faults, page.url()).toEqual([]);
}
