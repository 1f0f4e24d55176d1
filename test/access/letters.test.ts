import { expect, test } from "vitest";
import { dump } from "../support/database.ts";
import { startLetterbox } from "../support/letters.ts";
import { runner } from "../support/programs.ts";
import { addTenant } from "../support/tenants.ts";
import { codeOf, inAccount, ownServer } from "./setting.ts";

async function mailingTenant(refusals = []) {
  const { smtpUrl, ...letterbox } = await startLetterbox(refusals);
  const settings = { smtpUrl, mailFrom: "access@boxwright.test" };
  const server = await ownServer(settings);
  const { account, owner } = await addTenant(server);
  const call = inAccount(owner, account);
  const invite = (values) =>
    call("auth.invitations.create", { assignments: [{ role_key: "viewer" }], ...values });
  const waiting = async () =>
    (await dump(server)).jobs.filter(({ kind }) => kind === "letter.send");
  const allSent = () => expect.poll(waiting, { timeout: 15_000 }).toEqual([]);
  return { server, settings, account, call, invite, allSent, ...letterbox };
}

test("two instances mail an invitation once, and a dry run mails nothing", async () => {
  const { server, settings, account, invite, allSent, letters, recipients } = await mailingTenant();
  await ownServer({ ...server.location, ...settings });
  const code = `auth.invitations.create(account_id="${account.id}", email="dry@people.example", assignments=[{"role_key": "viewer"}])`;
  expect((await runner(server)(code, { mode: "dry_run" })).status).toBe("completed");

  const { accept_url } = await invite({
    email: "ann@people.example",
    note: "Hello\r\nBcc: eve@people.example",
  });
  await allSent();
  expect(recipients).toEqual(["ann@people.example"]);
  expect(letters).toMatchObject([
    { from: { address: settings.mailFrom }, subject: "An invitation to Acme" },
  ]);
  expect(letters[0].text).toContain(`\n${accept_url}\n`);
  expect(letters[0].text).toContain("> Bcc: eve@people.example");
});

test.each([
  [451, { tries: 2, delivered: 1 }],
  [550, { tries: 1, delivered: 0 }],
])("a recipient refused with %i: %o", async (refusal, expected) => {
  const { invite, allSent, letters, recipients } = await mailingTenant([refusal]);
  await invite({ email: "ann@people.example" });
  await allSent();
  expect({ tries: recipients.length, delivered: letters.length }).toEqual(expected);
});

test("one invitation is mailed at most ten times", async () => {
  const { call, invite } = await mailingTenant();
  const { id: invitation_id } = await invite({ email: "ann@people.example" });
  for (let sent = 1; sent < 10; sent++) await call("auth.invitations.resend", { invitation_id });
  expect(await codeOf(call("auth.invitations.resend", { invitation_id }))).toBe("conflict");
});
