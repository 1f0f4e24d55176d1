import { once } from "node:events";
import { createServer } from "node:http";
import { describe, expect, onTestFinished, test } from "vitest";
import { inBatches } from "../../src/catalog/rows.ts";
import { dump } from "../support/database.ts";
import { startTestServer, useServer } from "../support/server.ts";
import {
  addUser,
  authorize,
  begin,
  connect,
  jsonOf,
  post,
  REDIRECT,
  register,
  siteOf,
} from "./flow.ts";

const server = useServer({ allowedOrigins: ["https://agent.example"] });
const site = () => siteOf(server);

describe("discovery", () => {
  test("leads from a 401 to the authorization server", async () => {
    const refusal = await site().send("/mcp", { method: "POST" });
    const [, address] = /resource_metadata="(.*)"/.exec(refusal.headers.get("www-authenticate"));
    const resource = await jsonOf(await site().send(address));
    expect(resource).toMatchObject({
      resource: `${server.url}/mcp`,
      authorization_servers: [server.url],
    });
    expect(await jsonOf(await site().send(`${address}/mcp`))).toEqual(resource);
    expect(
      await jsonOf(await site().send("/.well-known/oauth-authorization-server")),
    ).toMatchObject({
      issuer: server.url,
      registration_endpoint: `${server.url}/oauth/register`,
      code_challenge_methods_supported: ["S256"],
    });
  });

  test.each([
    ["https://agent.example", "https://agent.example"],
    ["https://other.example", null],
  ])("a page on %s is answered with the origin %s", async (origin, allowed) => {
    for (const path of ["/.well-known/oauth-protected-resource/mcp", "/oauth/token"]) {
      const { status, headers } = await site().send(path, {
        method: "OPTIONS",
        headers: { origin },
      });
      expect([status, headers.get("access-control-allow-origin")]).toEqual([204, allowed]);
    }
  });
});

describe("a redirect address", () => {
  test.each([
    ["cursor://anysphere.cursor-mcp/oauth/callback", "cursor://anysphere.cursor-mcp/oauth/other"],
    ["com.example.desk:/callback", "com.example.desk:/callback/"],
    ["http://localhost:6274/callback", "http://localhost:6275/callback"],
    ["http://[::1]:6274/callback", "http://127.0.0.1:6274/callback"],
    ["https://agent.example/callback?a=1", "https://agent.example/callback?a=1&b=2"],
  ])("%s is accepted, and %s is not it", async (uri, near) => {
    const client = await register(site(), { redirect_uris: [uri] });
    const { browser } = await begin(site(), client);
    await browser.logIn(await addUser(server));
    const { location, answer } = await browser.allow();
    expect([location.startsWith(uri), answer.code]).toEqual([true, expect.any(String)]);

    const { page } = await begin(site(), client, { redirect_uri: near });
    expect(page).toMatchObject({ status: 400, location: null });
    expect(page.text).toContain("did not register");
  });

  test("on loopback with no port stands for any port", async () => {
    const client = await register(site(), { redirect_uris: ["http://127.0.0.1/callback"] });
    const statusFor = async (redirect_uri) =>
      (await begin(site(), client, { redirect_uri })).page.status;
    expect(await statusFor("http://127.0.0.1:50123/callback")).toBe(200);
    expect(await statusFor("http://127.0.0.1:50123/other")).toBe(400);
    expect(await statusFor("http://127.0.0.1:1@other.example/callback")).toBe(400);
  });

  test.each([
    "http://agent.example/callback",
    "javascript:alert(1)",
    "data:text/html,hello",
    "https://agent.example/callback#part",
    "https://trusted.example@agent.example/",
    "https://agent.example/a\nb",
    "/callback",
  ])("%j is refused", async (uri) => {
    const refusal = await register(site(), { redirect_uris: [uri] });
    expect(refusal).toMatchObject({ status: 400, error: "invalid_redirect_uri" });
  });
});

describe("registration", () => {
  test.each([
    { client_name: "x".repeat(201) },
    { client_name: "a\u0000b" },
    { client_name: "Desk\u202e" },
    { token_endpoint_auth_method: "private_key_jwt" },
  ])("refuses %j", async (metadata) => {
    const refusal = await register(site(), metadata);
    expect(refusal).toMatchObject({ status: 400, error: "invalid_client_metadata" });
  });

  test("refuses a large body", async () => {
    const refusal = await register(site(), { software_id: "x".repeat(20_000) });
    expect(refusal).toMatchObject({ status: 413, error: "invalid_request" });
  });

  test("fetches none of the URLs that a client supplies", async () => {
    const visits = [];
    const listener = createServer((request, response) =>
      response.end(String(visits.push(request.url))),
    );
    await once(listener.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void listener.close());
    const url = `http://127.0.0.1:${listener.address().port}/document`;

    const names = ["jwks_uri", "sector_identifier_uri", "logo_uri", "backchannel_logout_uri"];
    const client = await register(site(), Object.fromEntries(names.map((name) => [name, url])));
    await connect(site(), client, await addUser(server));
    const { page } = await begin(site(), client, { request_uri: url });
    expect(page.answer.error).toBe("request_uri_not_supported");
    expect((await begin(site(), client, { client_id: url })).page.status).toBe(400);

    expect(visits).toEqual([]);
    expect(JSON.stringify([client, await dump(server)])).not.toContain(url);
  });

  test("gives a secret by default, which the token endpoint then needs", async () => {
    const client = await register(site(), { token_endpoint_auth_method: undefined });
    const grant = await authorize(site(), client, await addUser(server));
    const redeem = (secret) =>
      post(site(), "/oauth/token", grant, {
        authorization: `Basic ${btoa(`${client.client_id}:${secret}`)}`,
      });
    const stored = (await dump(server)).oauth_clients.find(({ id }) => id === client.client_id);

    expect(JSON.stringify(stored)).not.toContain(client.client_secret);
    expect((await post(site(), "/oauth/token", grant)).error).toBe("invalid_client");
    expect((await redeem(stored.secret_hash)).error).toBe("invalid_client");
    expect((await redeem(client.client_secret)).status).toBe(200);
  });

  test("lasts a day unless a user allows the client", async () => {
    const [unused, used] = [await register(site()), await register(site())];
    await connect(site(), used, await addUser(server));
    const { oauth_clients } = await dump(server);
    const daysLeft = ({ client_id }) => {
      const { expires_at } = oauth_clients.find(({ id }) => id === client_id);
      return Math.round((Date.parse(expires_at) - Date.now()) / 86_400_000);
    };
    expect([daysLeft(unused), daysLeft(used)]).toEqual([1, 365]);

    await server.runtime.store.write((db) =>
      db
        .updateTable("oauth_clients")
        .set({ expires_at: "2000" })
        .where("id", "=", unused.client_id)
        .execute(),
    );
    expect((await begin(site(), unused)).page.text).toContain("does not know the app");
  });

  test("is bounded in number and in rate", async () => {
    const own = await startTestServer();
    onTestFinished(() => own.close());
    const used = await register(siteOf(own));
    await connect(siteOf(own), used, await addUser(own));
    const [model] = (await dump(own)).oauth_clients;
    const old = Array.from({ length: 5000 }, (_, n) => ({
      ...model,
      id: `00-${n}`,
      allowed_at: null,
    }));
    await own.runtime.store.write(async (db) => {
      for await (const rows of inBatches(old))
        await db.insertInto("oauth_clients").values(rows).execute();
    });

    const replies = [];
    for (let count = 0; count < 60; count++) replies.push(await register(siteOf(own)));
    expect(replies[58]).toMatchObject({ status: 201, redirect_uris: [REDIRECT] });
    expect(replies[59]).toMatchObject({ status: 429, error: "temporarily_unavailable" });
    const kept = (await dump(own)).oauth_clients.map(({ id }) => id);
    expect(kept).toHaveLength(5001);
    expect(kept).toEqual(expect.arrayContaining([used.client_id, replies[0].client_id]));
  });
});
