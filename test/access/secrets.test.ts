import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { NO_SMTP } from "../../scripts/examples/dead-ends.ts";
import { createSignInLink } from "../../src/access/sign-in-links.ts";
import { dump } from "../support/database.ts";
import { accept, bearer, logIn, post, tokenIn } from "../support/people.ts";
import { runner } from "../support/programs.ts";
import { useServer } from "../support/server.ts";
import { addTenant, refusalOf } from "../support/tenants.ts";
import { addBranch } from "./setting.ts";

// No mail server answers, so the letters are still queued when the search runs.
const server = useServer({ smtpUrl: NO_SMTP });

test("after a full scenario, no token or password is stored or logged in the clear", async () => {
  const secrets = [server.operator.token];
  const secret = (text = `chosen ${crypto.randomUUID()}`) => secrets[secrets.push(text) - 1];
  const keyed = () => ({ "idempotency-key": crypto.randomUUID() });
  const { account, owner } = await addTenant(server);
  const call = (name, values) => owner.call(name, { account_id: account.id, ...values }, keyed());
  secret(owner.token);

  const [email, password] = ["ann@people.example", secret()];
  const user = await server.operator.call("users.add", { email, password }, keyed());
  await refusalOf(server.operator.call("users.add", { email, password: secret() }));
  await refusalOf(server.operator.call("users.add", { email, pasword: secret() }));
  await logIn(server, secret(), secret());
  const login = server.as(secret((await logIn(server, email, password)).body.session_token));
  await refusalOf(
    login.call("auth.change_password", { current_password: secret(), new_password: secret() }),
  );
  await login.call(
    "auth.change_password",
    { current_password: password, new_password: secret() },
    keyed(),
  );
  await server.operator.call("users.update", { user_id: user.id, password: secret() }, keyed());

  const agent = await call("auth.service_accounts.create", { name: "Agent" });
  secret(agent.token);
  secret((await post(server, "/v1/sessions", undefined, bearer(agent))).body.session_token);
  secret((await call("auth.service_accounts.rotate", { service_account_id: agent.id })).token);
  const link = await server.runtime.store.write((db) => createSignInLink(db, server.url, agent.id));
  await fetch(link);
  secret(tokenIn(link));

  const invitation = await call("auth.invitations.create", {
    email: "ben@people.example",
    assignments: [{ role_key: "viewer" }],
  });
  const resent = await call("auth.invitations.resend", { invitation_id: invitation.id });
  for (const { accept_url } of [invitation, resent]) secret(tokenIn(accept_url));
  await fetch(resent.accept_url);
  secret((await accept(server, resent, { password: secret() })).body.session_token);

  const [, , { resource_id: mailbox }] = await addBranch(server, account, "shop");
  secret((await call("mailboxes.reset_password", { mailbox })).password);
  await call("mailboxes.reset_password", { mailbox, password: secret() });
  secret((await call("credentials.add", { name: "Made", generate: true })).generated_secret);
  await call("credentials.add", { name: "Chosen", value: secret() });

  const code = `kept = "${secret()}"
users.add(email="cy@people.example", password=kept)
token = auth.service_accounts.create(account_id="${account.id}", name="Agent")["token"]
print(token)
token`;
  const reply = await runner(server)(code, { session_id: "secrets", idempotency_key: "secrets" });
  secret(reply.result.last_value);

  const trail = await server.operator.call("audit.list", { page_size: 1000 });
  const { dataDir } = server.location;
  const files = readdirSync(dataDir).map((name) => readFileSync(join(dataDir, name), "latin1"));
  const stored = [JSON.stringify([await dump(server), trail]), ...server.logs, ...files].join();
  expect(stored).toContain("ben@people.example");
  expect(stored).toContain("$argon2id$");
  for (const text of secrets) expect(text.length).toBeGreaterThan(19);
  expect(secrets.filter((text) => stored.includes(text))).toEqual([]);
});
