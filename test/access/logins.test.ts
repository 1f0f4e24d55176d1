import { expect, test } from "vitest";
import { storeToken } from "../../src/access/tokens.ts";
import { addUser, bearer, logIn, newEmail, PASSWORD, post } from "../support/people.ts";
import { runner } from "../support/programs.ts";
import { useServer } from "../support/server.ts";
import { addAgent, addTenant } from "../support/tenants.ts";
import { codeOf, inAccount, skipMinutes } from "./setting.ts";

const server = useServer();
const NEW_PASSWORD = "a different long password";

async function oauthTokenOf({ subject }) {
  const token = crypto.randomUUID();
  const facts = { kind: "oauth", ...subject, expires_at: null };
  await server.runtime.store.write((db) => storeToken(db, token, facts));
  return server.as(token);
}

test.each(["/v1/sessions", "/v1/sessions/login"])(
  "%s takes a password or a token",
  async (path) => {
    const user = await addUser(server);
    const login = await post(server, path, {
      identifier: user.email.toUpperCase(),
      password: PASSWORD,
    });
    expect(Object.keys(login.body)).toEqual(["session_id", "session_token", "expires_at"]);
    expect(login.headers.get("cache-control")).toBe("no-store");
    const reply = await runner(server, login.body.session_token)("auth.whoami()['name']");
    expect(reply.result.last_value).toBe(user.email);

    const { body } = await post(server, path, undefined, bearer(server.operator));
    expect((await server.as(body.session_token).call("auth.whoami")).is_operator).toBe(true);
    expect((await post(server, path)).status).toBe(401);
    expect((await post(server, path, { identifier: user.email })).status).toBe(422);
  },
);

test("an unknown user and a wrong password get the same answer", async () => {
  const user = await addUser(server);
  for (const identifier of [user.email, newEmail(), "no address"]) {
    const { body } = await logIn(server, identifier, "not the password");
    expect(body).toEqual({
      status: 401,
      title: "Unauthorized",
      code: "unauthenticated",
      detail: "The address or password is wrong.",
      request_id: expect.any(String),
    });
  }
});

test("a login ends at logout, and the others after 12 hours", async () => {
  const user = await addUser(server);
  const other = server.as((await logIn(server, user.email)).body.session_token);
  await user.call("auth.logout");
  expect(await codeOf(user.call("auth.whoami"))).toBe("unauthenticated");
  skipMinutes(12 * 60 - 1);
  await other.call("auth.whoami");
  skipMinutes(1);
  expect(await codeOf(other.call("auth.whoami"))).toBe("unauthenticated");
});

test("a session ends with the token that made it", async () => {
  const call = inAccount(server.operator, (await addTenant(server)).account);
  const expires_at = new Date(Date.now() + 60_000).toISOString();
  const agent = await call("auth.service_accounts.create", { name: "Brief", expires_at });
  const { body } = await post(server, "/v1/sessions", undefined, bearer(agent));
  expect(body.expires_at).toBe(expires_at);
  await call("auth.service_accounts.rotate", { service_account_id: agent.id });
  expect(await codeOf(server.as(body.session_token).call("auth.whoami"))).toBe("unauthenticated");
});

test("a session or an OAuth token cannot start a session", async () => {
  const user = await addUser(server);
  const { body } = await post(server, "/v1/sessions", undefined, bearer(server.operator));
  for (const caller of [user, await oauthTokenOf(user), { token: body.session_token }]) {
    expect((await post(server, "/v1/sessions", undefined, bearer(caller))).status).toBe(403);
  }
});

test("a password change takes the old password, and ends every other token", async () => {
  const user = await addUser(server);
  const other = server.as((await logIn(server, user.email)).body.session_token);
  const oauth = await oauthTokenOf(user);
  const change = (caller, current_password) =>
    caller.call("auth.change_password", { current_password, new_password: NEW_PASSWORD });

  expect(await codeOf(change(user, "not the password"))).toBe("permission_denied");
  expect(await codeOf(change(oauth, PASSWORD))).toBe("permission_denied");
  await change(user, PASSWORD);

  await user.call("auth.whoami");
  for (const ended of [other, oauth]) {
    expect(await codeOf(ended.call("auth.whoami"))).toBe("unauthenticated");
  }
  expect((await logIn(server, user.email)).status).toBe(401);
  expect((await logIn(server, user.email, NEW_PASSWORD)).status).toBe(200);
});

test("a login cannot be used to guess its password", async () => {
  const user = await addUser(server);
  const guess = (current_password) =>
    codeOf(user.call("auth.change_password", { current_password, new_password: NEW_PASSWORD }));
  for (let n = 0; n < 10; n++) expect(await guess(`guess ${n}`)).toBe("permission_denied");
  expect(await guess(PASSWORD)).toBe("rate_limited");
});

test("the operator's new password, or deleting the user, ends their logins", async () => {
  const [first, second] = [await addUser(server), await addUser(server)];
  await server.operator.call("users.update", { user_id: first.id, password: NEW_PASSWORD });
  await server.operator.call("users.delete", { user_id: second.id });
  for (const user of [first, second]) {
    expect(await codeOf(user.call("auth.whoami"))).toBe("unauthenticated");
    expect((await logIn(server, user.email)).status).toBe(401);
  }
  const again = { email: first.email.toUpperCase(), password: PASSWORD };
  expect(await codeOf(server.operator.call("users.add", again))).toBe("conflict");
});

test("each caller is shown only the functions that it may use", async () => {
  const { account } = await addTenant(server);
  async function namesFor(caller) {
    const response = await fetch(`${server.url}/v1/functions`, { headers: bearer(caller) });
    return (await response.json()).functions.map(({ name }) => name).sort();
  }
  const auditor = await addAgent(server, account.id, ["audit.view"]);
  const watched = [
    "audit.list",
    "auth.change_password",
    "auth.groups.list",
    "auth.logout",
    "users.add",
  ];
  const shownTo = async (caller) =>
    (await namesFor(caller)).filter((name) => watched.includes(name));
  expect(await shownTo(auditor)).toEqual(["audit.list"]);
  expect(await shownTo(await addUser(server))).toEqual(["auth.change_password", "auth.logout"]);
  expect(await codeOf(auditor.call("auth.logout"))).toBe("permission_denied");
});

test("a wrong password is in the operator's trail, with where it came from", async () => {
  const user = await addUser(server);
  const { body } = await logIn(server, user.email, "not the password");
  const { items } = await server.operator.call("audit.list", { request_id: body.request_id });
  expect(items).toMatchObject([
    { function: "sessions.login", subject_name: user.email, outcome: "refused", account_id: null },
  ]);
  expect(items[0].arguments).toEqual({ ip_address: "127.0.0.1" });
});
