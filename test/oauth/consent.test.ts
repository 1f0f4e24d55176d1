import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { html } from "../../src/server/pages/html.ts";
import { dump } from "../support/database.ts";
import { startTestServer } from "../support/server.ts";
import { addTenant, refusalOf } from "../support/tenants.ts";
import { addUser, Browser, begin, connect, REDIRECT, refresh, register, siteOf } from "./flow.ts";

const server = await startTestServer();
afterAll(() => server.close());

const site = siteOf(server);
const client = await register(site);
const { account: north } = await addTenant(server, "North");
const { account: south } = await addTenant(server, "South");
const { account: foreign } = await addTenant(server, "Foreign");
const user = await addUser(server, [north, south]);

const clientWith = async (options, who = user) =>
  server.as((await connect(site, client, who, options)).access_token);
const namesSeenBy = async ({ call }) => (await call("accounts.list")).items.map(({ name }) => name);
const write = ({ call }) =>
  call("auth.service_accounts.create", { account_id: north.id, name: "A" });

async function atConsent(who = user, parameters = {}) {
  const { browser } = await begin(site, client, parameters);
  return { browser, page: await browser.logIn(who) };
}

describe("an authorization request", () => {
  test.each([
    [{ code_challenge: undefined, code_challenge_method: undefined }, "invalid_request"],
    [{ code_challenge_method: "plain" }, "invalid_request"],
    [{ response_type: "none" }, "unsupported_response_type"],
    [{ resource: "https://other.example/mcp" }, "invalid_target"],
    [{ prompt: "none" }, "login_required"],
  ])("with %j goes back with %s", async (parameters, error) => {
    const { page } = await begin(site, client, parameters);
    expect(page.answer).toMatchObject({ error, state: "state-1" });
  });

  test.each([{ client_id: "a\u0000b" }, { client_id: undefined }])(
    "with %j stops",
    async (given) => {
      expect((await begin(site, client, given)).page).toMatchObject({
        status: 400,
        location: null,
      });
    },
  );

  test.each([undefined, "", "openid offline_access", "mcp:tools"])(
    "with the scope %j gets a refresh token",
    async (scope) => {
      expect(await connect(site, client, user, { parameters: { scope } })).toEqual({
        status: 200,
        token_type: "Bearer",
        access_token: expect.any(String),
        refresh_token: expect.any(String),
        expires_in: 3600,
        scope: "read write",
      });
    },
  );
});

describe("the pages", () => {
  test("say the same of a wrong password and an unknown user", async () => {
    const { browser } = await begin(site, client);
    const known = await addUser(server);
    const wrong = await browser.logIn(known, "not the password");
    const unknown = await browser.logIn({ email: "nobody@users.test" });
    expect([wrong.status, unknown.status]).toEqual([401, 401]);
    expect(wrong.text.replace(known.email, "nobody@users.test")).toBe(unknown.text);
    expect((await browser.allow()).location).toBeNull();
  });

  test("name the client and its redirect as text, under strict headers", async () => {
    const { browser } = await begin(site, await register(site, { client_name: "<i>Desk</i>" }));
    const { text, headers } = await browser.logIn(user);
    expect(text).toContain("Connect &#60;i&#62;Desk&#60;/i&#62;?");
    expect(text).toContain(REDIRECT);
    expect(text).not.toContain("Foreign");
    expect(headers.get("content-security-policy")).toMatch(
      /default-src 'none'.*frame-ancestors 'none'/,
    );
    expect(headers.get("cache-control")).toBe("no-store");
    expect(headers.get("referrer-policy")).toBe("no-referrer");
  });

  test("keep any value from opening a tag or closing an attribute", () => {
    const staysText = fc.property(fc.string(), (value) => {
      const markup = String(html`${[value]}`);
      expect(markup).not.toMatch(/[<>"']/);
      expect(markup.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code))).toBe(value);
    });
    fc.assert(staysText, { seed: 1 });
  });

  test("take an answer only with the browser's cookie and the page's own token", async () => {
    const { browser } = await atConsent();
    const { browser: other } = await begin(site, client);
    expect((await browser.allow({ form_token: undefined })).status).toBe(403);
    expect((await browser.allow({ form_token: other.formToken })).status).toBe(403);
    for (const stranger of [other, new Browser(site)]) {
      Object.assign(stranger, { url: browser.url, formToken: browser.formToken });
      expect((await stranger.allow()).status).toBe(400);
    }
    expect((await browser.allow()).answer).toHaveProperty("code");
    expect((await browser.allow()).status).toBe(400);
  });

  test("send a denial back to the client", async () => {
    const { browser } = await atConsent();
    const { answer } = await browser.submit({ decision: "deny" });
    expect(answer).toMatchObject({ error: "access_denied", state: "state-1" });
  });

  test("ask for the password at each authorization", async () => {
    const { browser } = await atConsent();
    await browser.allow();
    expect((await begin(site, client, {}, browser)).page.text).toContain('type="password"');
    await browser.logIn(await addUser(server));
    expect((await browser.allow()).answer).toHaveProperty("code");
  });

  test("list a few of many accounts, and keep what is ticked across a search", async () => {
    const csv = ["client,name", ...Array.from({ length: 60 }, (_, n) => `Many,Shop ${n}`)].join(
      "\n",
    );
    await server.operator.call("accounts.import_csv", { csv });
    const { items } = await server.operator.call("accounts.search", {
      query: "Shop",
      page_size: 60,
    });
    const { browser, page } = await atConsent(await addUser(server, items));
    expect(page.text.match(/type="checkbox" name/g)).toHaveLength(25);
    expect(page.text).toContain("35 more");

    const search = { decision: "search", search: "shop 59", account_id: items[0].id };
    const { text } = await browser.submit(search);
    expect(
      [...text.matchAll(/name="account_id" value="(.*?)" (checked)?/g)].map((m) => m.slice(1)),
    ).toEqual([
      [items[0].id, "checked"],
      [items[59].id, undefined],
    ]);
  });
});

describe("the token", () => {
  test("can do what its user can", async () => {
    const agent = await clientWith();
    expect(await namesSeenBy(agent)).toEqual(["North", "South"]);
    expect(await write(agent)).toHaveProperty("id");
  });

  test.each([{ choices: { access: "read" } }, { parameters: { scope: "read" } }])(
    "is read-only after %j, also when refreshed",
    async (options) => {
      const first = await connect(site, client, user, options);
      const second = await refresh(site, client, first, { scope: "read write" });
      for (const { access_token, scope } of [first, second]) {
        expect(scope).toBe("read");
        expect(await namesSeenBy(server.as(access_token))).toEqual(["North", "South"]);
        expect((await refusalOf(write(server.as(access_token)))).code).toBe("permission_denied");
      }
    },
  );

  test("reaches only the chosen accounts, whose trails show the consent", async () => {
    const agent = await clientWith({ choices: { accounts: "chosen", account_id: south.id } });
    expect(await namesSeenBy(agent)).toEqual(["South"]);
    expect((await refusalOf(write(agent))).code).toBe("not_found");

    const [{ id }] = await agent.call("auth.connections.list");
    expect(
      (await dump(server)).audit_events.filter((event) => event.result_id === id),
    ).toMatchObject([{ function: "oauth.consent", account_id: south.id, subject_id: user.id }]);
  });

  test("is not given for no account, or for another's", async () => {
    const { browser } = await atConsent();
    for (const account_id of [[], [north.id, foreign.id], ["nonsense"]]) {
      const { status, text } = await browser.allow({ accounts: "chosen", account_id });
      expect(status).toBe(422);
      expect(text).not.toContain("Foreign");
    }
  });

  test("loses a right when its user does", async () => {
    const member = await addUser(server, [north, south]);
    const agent = await clientWith({}, member);
    const grant = { account_id: north.id, authorization_id: member.grants[0].id };
    await server.operator.call("auth.authorizations.revoke", grant);
    expect(await namesSeenBy(agent)).toEqual(["South"]);
  });
});
