import { afterAll, describe, expect, test } from "vitest";
import { dump } from "../support/database.ts";
import { startTestServer } from "../support/server.ts";
import { refusalOf } from "../support/tenants.ts";
import {
  addUser,
  authorize,
  begin,
  connect,
  jsonOf,
  PASSWORD,
  post,
  refresh,
  register,
  siteOf,
  works,
} from "./flow.ts";

// Two instances take turns at every request, behind a TLS proxy that strips a path prefix.

const publicUrl = "https://mail.example/admin";
const server = await startTestServer({ publicUrl });
const second = await startTestServer({ publicUrl, ...server.location });
afterAll(() => second.close().then(server.close));

const site = siteOf(server, second);
const client = await register(site);
const user = await addUser(server);

const redeem = (grant) => post(site, "/oauth/token", grant);
const revoke = (token, { client_id } = client) => post(site, "/oauth/revoke", { client_id, token });
const whoami = ({ access_token }) => server.as(access_token).call("auth.whoami");

function openSession(path, body, headers = {}) {
  const options = { method: "POST", headers: { "content-type": "application/json", ...headers } };
  return site.send(path, { ...options, body: JSON.stringify(body) }).then(jsonOf);
}

async function logIn({ email }) {
  const session = await openSession("/v1/sessions/login", {
    identifier: email,
    password: PASSWORD,
  });
  return server.as(session.session_token);
}

async function expectEnded(tokens) {
  expect(await works(site, tokens)).toBe(false);
  expect(await refresh(site, client, tokens)).toMatchObject({
    status: 400,
    error: "invalid_grant",
  });
}

async function eventsOf({ id }) {
  const { audit_events } = await dump(server);
  return audit_events
    .filter((event) => event.subject_id === id)
    .map((event) => event.function)
    .sort();
}

test("addresses and cookies follow the public URL", async () => {
  const metadata = await jsonOf(await site.send("/.well-known/oauth-authorization-server/admin"));
  expect(metadata).toMatchObject({ issuer: publicUrl, token_endpoint: `${publicUrl}/oauth/token` });
  const { browser } = await begin(site, client);
  expect(browser.cookieLines).not.toEqual([]);
  for (const line of browser.cookieLines) {
    expect(line).toMatch(/path=\/admin\/oauth\/.*samesite=lax; secure; httponly/);
  }
});

describe("a code", () => {
  test("needs its verifier, client and redirect", async () => {
    const grant = await authorize(site, client, user);
    const { client_id } = await register(site);
    const wrongs = [
      { code_verifier: undefined },
      { code_verifier: "x".repeat(43) },
      { client_id },
      { redirect_uri: "http://127.0.0.1:33418/other" },
    ];
    for (const wrong of wrongs)
      expect((await redeem({ ...grant, ...wrong })).error).toBe("invalid_grant");
    expect(await works(site, await redeem(grant))).toBe(true);
  });

  test("used twice ends what it gave", async () => {
    const grant = await authorize(site, client, user);
    const tokens = await redeem(grant);
    expect((await redeem(grant)).error).toBe("invalid_grant");
    await expectEnded(tokens);
  });

  test.each([publicUrl, `${publicUrl}/mcp/`, "HTTPS://Mail.Example:443/admin/mcp"])(
    "is good for the resource spelt %s, and for no other",
    async (resource) => {
      const grant = await authorize(site, client, user, { parameters: { resource } });
      for (const other of ["https://mail.example/mcp", `${publicUrl}/mcp#x`, "mcp"]) {
        expect((await redeem({ ...grant, resource: other })).error).toBe("invalid_target");
      }
      const tokens = await redeem({ ...grant, resource: `${publicUrl}/mcp` });
      expect((await refresh(site, client, tokens, { resource })).status).toBe(200);
    },
  );
});

describe("a refresh", () => {
  test("gives new tokens that stand for the same credential", async () => {
    const first = await connect(site, client, user);
    const next = await refresh(site, client, first);
    expect(next.refresh_token).not.toBe(first.refresh_token);

    const run = ({ access_token }, code) =>
      openSession(
        "/v1/execute",
        { code, session_id: "s" },
        { authorization: `Bearer ${access_token}` },
      );
    await run(first, "kept = 41");
    expect(JSON.stringify(await run(next, "kept * 1001"))).toContain("41041");
    expect(JSON.stringify(await run(await connect(site, client, user), "kept"))).toContain(
      "NameError",
    );
  });

  test("may ask for less, once", async () => {
    const narrow = await refresh(site, client, await connect(site, client, user), {
      scope: "read",
    });
    expect((await whoami(narrow)).read_only).toBe(true);
    expect((await whoami(await refresh(site, client, narrow))).read_only).toBe(false);
  });

  test("with a used token ends the connection", async () => {
    const own = await addUser(server);
    const first = await connect(site, client, own);
    const next = await refresh(site, client, first);
    expect((await refresh(site, client, first)).error).toBe("invalid_grant");
    await expectEnded(next);
    expect(await eventsOf(own)).toEqual(["oauth.consent", "oauth.reuse_detected"]);
  });

  test("made six times at once leaves no token working", async () => {
    const first = await connect(site, client, user);
    const replies = await Promise.all(
      Array.from({ length: 6 }, () => refresh(site, client, first)),
    );
    const refused = replies.filter(({ error }) => error === "invalid_grant");
    const granted = replies.filter(({ status }) => status === 200);
    expect([refused.length + granted.length, granted.length <= 1]).toEqual([6, true]);
    for (const tokens of [first, ...granted]) await expectEnded(tokens);
  });

  test("works after the access token has expired, and not after the connection has", async () => {
    const own = await addUser(server);
    const expire = (operator) =>
      server.runtime.store.write((db) =>
        db
          .updateTable("tokens")
          .set({ expires_at: "2000" })
          .where("subject_id", "=", own.id)
          .where("parent_id", operator, null)
          .execute(),
      );
    const first = await connect(site, client, own);
    await expire("is not");
    expect(await works(site, first)).toBe(false);
    const next = await refresh(site, client, first);
    expect(await works(site, next)).toBe(true);
    await expire("is");
    expect((await refresh(site, client, next)).error).toBe("invalid_grant");
  });
});

describe("a connection ends", () => {
  test.each(["access_token", "refresh_token"])(
    "when its own client revokes the %s",
    async (kind) => {
      const own = await addUser(server);
      const tokens = await connect(site, client, own);
      expect((await revoke(tokens[kind], await register(site))).status).toBe(200);
      expect(await works(site, tokens)).toBe(true);
      expect((await revoke(tokens[kind])).status).toBe(200);
      await expectEnded(tokens);
      expect(await eventsOf(own)).toEqual(["oauth.consent", "oauth.revoke"]);
    },
  );

  test("when its user revokes it, which no other user or client can", async () => {
    const own = await addUser(server);
    const [tokens, other] = [await connect(site, client, own), await connect(site, client, own)];
    const person = await logIn(own);
    const connections = await person.call("auth.connections.list");
    expect(connections).toMatchObject([{ client_name: "Desk", read_only: false }, {}]);

    const cutOff = ({ call }) =>
      call("auth.connections.revoke", { connection_id: connections[0].id });
    const otherClient = server.as(other.access_token);
    expect(await otherClient.call("auth.connections.list")).toEqual([connections[1]]);
    await expect(cutOff(otherClient)).rejects.toMatchObject({ code: "not_found" });
    await expect(cutOff(await logIn(user))).rejects.toMatchObject({ code: "not_found" });
    expect(await cutOff(person)).toEqual({});
    await expectEnded(tokens);
    expect(await works(site, other)).toBe(true);
  });

  test.each([
    [
      "changes password",
      async (own) =>
        (await logIn(own)).call("auth.change_password", {
          current_password: PASSWORD,
          new_password: `new ${PASSWORD}`,
        }),
    ],
    ["is deleted", (own) => server.operator.call("users.delete", { user_id: own.id })],
  ])("when its user %s, as do codes and sign-ins", async (_, change) => {
    const own = await addUser(server);
    const tokens = await connect(site, client, own);
    const grant = await authorize(site, client, own);
    const { browser } = await begin(site, client);
    await browser.logIn(own);

    await change(own);
    await expectEnded(tokens);
    expect((await redeem(grant)).error).toBe("invalid_grant");
    expect((await browser.allow()).text).toContain("sign in again");
  });
});

test("an access token cannot be traded for a login, nor a refresh token used as one", async () => {
  const { access_token, refresh_token } = await connect(site, client, user, {
    choices: { access: "read" },
  });
  const traded = await openSession("/v1/sessions", {}, { authorization: `Bearer ${access_token}` });
  expect(traded.status).toBe(403);
  expect((await refusalOf(whoami({ access_token: refresh_token }))).code).toBe("unauthenticated");
});

test("no secret is in the database or the logs", async () => {
  const { browser } = await begin(site, client);
  await browser.logIn(user);
  const grant = await authorize(site, client, user);
  const first = await redeem(grant);
  const next = await refresh(site, client, first);

  const kept = JSON.stringify([await dump(server), server.logs, second.logs]);
  const tokens = [first, next].flatMap((each) => [each.access_token, each.refresh_token]);
  for (const secret of [PASSWORD, browser.url.split("/").at(-1), grant.code, ...tokens]) {
    expect(secret.length).toBeGreaterThan(20);
    expect(kept).not.toContain(secret);
  }
});
