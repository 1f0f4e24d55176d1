import { createHash, randomBytes, randomUUID } from "node:crypto";
import { expect } from "vitest";

export const REDIRECT = "http://127.0.0.1:33418/callback";
export const PASSWORD = "correct horse battery staple";

/** A user who owns each of the accounts. */
export async function addUser(server, accounts = []) {
  const email = `${randomUUID()}@users.test`;
  const user = await server.operator.call("users.add", { email, password: PASSWORD });
  const grants = [];
  for (const { id: account_id } of accounts) {
    const grant = { grant_kind: "account_owner", subject_type: "user", subject_id: user.id };
    grants.push(await server.operator.call("auth.authorizations.grant", { account_id, ...grant }));
  }
  return { ...user, grants };
}

/** Reaches the public address as a load balancer would: each request goes to the next server. */
export function siteOf(...servers) {
  const { publicUrl } = servers[0].runtime.services;
  let turn = 0;
  function send(address, options = {}) {
    const path = address.startsWith("/") ? address : address.slice(publicUrl.length);
    return fetch(servers[turn++ % servers.length].url + path, { redirect: "manual", ...options });
  }
  return { publicUrl, send };
}

export async function jsonOf(response) {
  return { status: response.status, ...JSON.parse((await response.text()) || "{}") };
}

export async function register(site, metadata = {}) {
  const usual = {
    client_name: "Desk",
    redirect_uris: [REDIRECT],
    token_endpoint_auth_method: "none",
  };
  const headers = { "content-type": "application/json" };
  const body = JSON.stringify({ ...usual, ...metadata });
  return jsonOf(await site.send("/oauth/register", { method: "POST", headers, body }));
}

/** A list is a repeated field, and `undefined` an absent one. */
function formFrom(fields) {
  const entries = Object.entries(fields).flatMap(([name, value]) =>
    [value ?? []].flat().map((each) => [name, each]),
  );
  return new URLSearchParams(entries);
}

export async function post(site, path, fields, headers = {}) {
  return jsonOf(await site.send(path, { method: "POST", headers, body: formFrom(fields) }));
}

/** Keeps cookies and follows redirects within the site. One that leaves it is noted, not followed. */
export class Browser {
  cookies = new Map();
  cookieLines = [];

  constructor(site) {
    this.site = site;
  }

  async open(url, options = {}) {
    const cookie = [...this.cookies.values()].join("; ");
    const response = await this.site.send(url, { ...options, headers: { cookie } });
    for (const line of response.headers.getSetCookie()) {
      this.cookieLines.push(line);
      this.cookies.set(line.split("=")[0], line.split(";")[0]);
    }
    const location = response.headers.get("location");
    if (location?.startsWith(`${this.site.publicUrl}/`)) return this.open(location);
    const { status, headers } = response;
    const text = await response.text();
    this.formToken = /name="form_token" value="(\w+)"/.exec(text)?.[1] ?? this.formToken;
    if (text.includes("<form")) this.url = url;
    const answer = location && Object.fromEntries(new URL(location).searchParams);
    return { status, headers, text, location, answer };
  }

  submit(fields) {
    const body = formFrom({ form_token: this.formToken, ...fields });
    return this.open(this.url, { method: "POST", body });
  }

  logIn({ email }, password = PASSWORD) {
    return this.submit({ identifier: email, password });
  }

  allow(choices = {}) {
    return this.submit({ decision: "allow", access: "write", accounts: "all", ...choices });
  }
}

/** Opens the authorization endpoint as a client would. */
export async function begin(site, client, parameters = {}, browser = new Browser(site)) {
  const code_verifier = randomBytes(32).toString("base64url");
  const request = {
    response_type: "code",
    client_id: client.client_id,
    redirect_uri: client.redirect_uris[0],
    state: "state-1",
    code_challenge: createHash("sha256").update(code_verifier).digest("base64url"),
    code_challenge_method: "S256",
    ...parameters,
  };
  const page = await browser.open(`/oauth/authorize?${formFrom(request)}`);
  const { client_id, redirect_uri } = request;
  const grant = { grant_type: "authorization_code", client_id, redirect_uri, code_verifier };
  return { browser, page, grant };
}

/** Goes as far as the code, and gives the token request that would redeem it. */
export async function authorize(site, client, user, { parameters, choices } = {}) {
  const { browser, grant } = await begin(site, client, parameters);
  await browser.logIn(user);
  const { answer } = await browser.allow(choices);
  expect(answer).toEqual({ code: expect.any(String), state: "state-1", iss: site.publicUrl });
  return { ...grant, code: answer.code };
}

export async function connect(site, client, user, options = {}) {
  const tokens = await post(site, "/oauth/token", await authorize(site, client, user, options));
  expect(tokens.status).toBe(200);
  return tokens;
}

export function refresh(site, { client_id }, { refresh_token }, fields = {}) {
  const grant = { grant_type: "refresh_token", client_id, refresh_token };
  return post(site, "/oauth/token", { ...grant, ...fields });
}

export async function works(site, { access_token }) {
  const headers = { authorization: `Bearer ${access_token}` };
  return (await site.send("/v1/public/auth/whoami", { headers })).ok;
}
