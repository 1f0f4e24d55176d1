import { expect, test } from "vitest";
import { createSignInLink } from "../../src/access/sign-in-links.ts";
import { addUser, PASSWORD, post, tokenIn } from "../support/people.ts";
import { useServer } from "../support/server.ts";
import { ownServer, skipMinutes } from "./setting.ts";

const server = useServer();
const OWN_PAGE = { "sec-fetch-site": "same-origin" };

async function cookieLogin(at, headers = OWN_PAGE) {
  const values = { identifier: (await addUser(at)).email, password: PASSWORD, cookie: true };
  const reply = await post(at, "/v1/sessions/login", values, headers);
  const setCookie = reply.headers.get("set-cookie");
  return { ...reply, setCookie, cookie: setCookie?.split(";")[0] };
}

async function signInToken() {
  const { subject_id } = await server.operator.call("auth.whoami");
  return tokenIn(
    await server.runtime.store.write((db) => createSignInLink(db, server.url, subject_id)),
  );
}

test("the cookie takes the token's place, and is Secure under https", async () => {
  const { body, setCookie } = await cookieLogin(server);
  expect(Object.keys(body)).toEqual(["session_id", "expires_at"]);
  expect(setCookie).toMatch(
    /^boxwright_session=bws_\w+; Path=\/; Expires=[^;]+; HttpOnly; SameSite=Strict$/,
  );
  const secure = await cookieLogin(await ownServer({ publicUrl: "https://boxwright.test" }));
  expect(secure.setCookie).toMatch(/^__Host-.*; HttpOnly; Secure; SameSite=Strict$/);
});

test("the cookie works only from the server's own pages", async () => {
  const { cookie } = await cookieLogin(server);
  const statusWith = async (headers) =>
    (await post(server, "/v1/execute", { code: "1" }, { cookie, ...headers })).status;

  for (const own of [OWN_PAGE, { origin: server.url }]) expect(await statusWith(own)).toBe(200);
  for (const foreign of [
    { "sec-fetch-site": "cross-site" },
    { "sec-fetch-site": "same-site" },
    { origin: "http://127.0.0.1:1" },
    { origin: "null" },
    {},
  ]) {
    expect(await statusWith(foreign)).toBe(403);
    expect(await cookieLogin(server, foreign)).toMatchObject({ status: 403, setCookie: null });
  }
});

test("logging out ends the session and clears the cookie", async () => {
  const headers = { cookie: (await cookieLogin(server)).cookie, ...OWN_PAGE };
  const whoami = () => fetch(`${server.url}/v1/public/auth/whoami`, { headers });
  expect((await whoami()).status).toBe(200);
  const reply = await post(server, "/v1/sessions/logout", undefined, headers);
  expect(reply.headers.get("set-cookie")).toMatch(/^boxwright_session=;.* 1970 /);
  expect((await whoami()).status).toBe(401);
});

test("a sign-in link works once, and only for 15 minutes", async () => {
  const redeem = (token) => post(server, "/v1/sessions/sign-in", { token });
  const token = await signInToken();
  const replies = await Promise.all([redeem(token), redeem(token), redeem(token)]);
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 401, 401]);
  const { body } = replies.find(({ status }) => status === 200);
  expect((await server.as(body.session_token).call("auth.whoami")).is_operator).toBe(true);

  const late = await signInToken();
  skipMinutes(15);
  expect((await redeem(late)).status).toBe(401);
});
