import { expect, test } from "vitest";
import { freshVariables } from "../cli/serving.ts";
import { startLetterbox } from "../support/letters.ts";
import { runner, scratchClient } from "../support/programs.ts";
import { addTenant, refusalOf } from "../support/tenants.ts";
import { metricsOf, startInstance, until } from "./instance.ts";

test("two processes on one database act as one", async () => {
  const { smtpUrl, recipients } = await startLetterbox();
  const env = { ...(await freshVariables()), BOXWRIGHT_SMTP_URL: smtpUrl };
  const both = [await startInstance(env), await startInstance(env)];
  const [one, other] = both;
  const { account, owner } = await addTenant(one);

  await expectSharedVariables(one, other);
  await expectOneWriteForEachKey(both);
  await expectEachLetterOnce(both, account.id, recipients);
  await expectRevocationToBite(one, other, account.id, owner);
});

async function expectSharedVariables(one, other) {
  const session = { session_id: "shared" };
  await runner(one)("visits = ['one']", session);
  await runner(other)("visits.append('other')", session);
  expect((await runner(one)("visits", session)).result.last_value).toEqual(["one", "other"]);
}

async function expectOneWriteForEachKey(both) {
  const client = await scratchClient(both[0]);
  const account = { client_id: client.id, name: "REST" };
  const senders = [
    (server) => server.operator.call("accounts.add", account, { "idempotency-key": "REST" }),
    ...["sequential", "atomic"].map((mode) => async (server) => {
      const code = `made = ${client.add(`"${mode}"`)}\nmade.id`;
      return (await runner(server)(code, { mode, idempotency_key: mode })).result;
    }),
  ];
  for (const send of senders) {
    const [first, ...repeats] = await Promise.all([...both, ...both, ...both].map(send));
    for (const repeat of repeats) expect(repeat).toEqual(first);
  }
  expect(await client.names()).toEqual(["REST", "sequential", "atomic"]);
}

async function expectEachLetterOnce(both, account_id, recipients) {
  const emails = Array.from({ length: 12 }, (_, n) => `person${n}@people.example`);
  const assignments = [{ role_key: "viewer" }];
  for (const [n, email] of emails.entries()) {
    await both[n % 2].operator.call("auth.invitations.create", { account_id, email, assignments });
  }
  await until(async () => {
    const queued = Object.keys(await metricsOf(both[0])).filter((name) => /_jobs\{/.test(name));
    expect(queued).toEqual([]);
  });
  expect(recipients.toSorted()).toEqual(emails.toSorted());
}

async function expectRevocationToBite(one, other, account_id, owner) {
  const code = [
    `accounts.update(account_id="${account_id}", name="Running")`,
    `while True:\n  accounts.get(account_id="${account_id}")\n  sum(range(100_000))`,
  ].join("\n");
  const running = runner(other, owner.token)(code);
  const get = (caller) => caller.call("accounts.get", { account_id });
  await until(async () => expect((await get(other.as(owner.token))).name).toBe("Running"));

  const service_account_id = owner.id;
  await one.operator.call("auth.service_accounts.revoke", { account_id, service_account_id });
  expect((await refusalOf(get(other.as(owner.token)))).code).toBe("unauthenticated");
  expect((await running).error.code).toBe("unauthenticated");
}
