import { expect, test } from "vitest";
import { LoginThrottle } from "../../src/access/login-throttle.ts";
import { inTurn } from "../../src/access/password-work.ts";
import { addUser, logIn, newEmail, PASSWORD } from "../support/people.ts";
import { useServer } from "../support/server.ts";
import { codeOf, ownServer, skipMinutes } from "./setting.ts";

// The addresses here are only text in a header, which this server is told to believe.
const server = useServer({ trustProxy: ["127.0.0.1"] });

async function statusFrom(address, email, password = PASSWORD, instance = server) {
  return (await logIn(instance, email, password, { "x-forwarded-for": address })).status;
}

/** As that many wrong passwords would, without their Argon2 work. */
function noteFailures(count, attempt) {
  return server.runtime.store.write(async (db) => {
    for (let n = 0; n < count; n++) await new LoginThrottle(...attempt(n)).noteFailure(db);
  });
}

test("ten failures stop that network for a while, on every instance, and nobody else", async () => {
  const second = await ownServer({ ...server.location, trustProxy: ["127.0.0.1"] });
  const user = await addUser(server);
  for (const email of [user.email, newEmail()]) {
    for (let n = 0; n < 10; n++) {
      expect(await statusFrom("192.0.2.1", email, "wrong", n % 2 ? server : second)).toBe(401);
    }
    const refused = await logIn(server, email, PASSWORD, { "x-forwarded-for": "192.0.2.1" });
    expect(refused.status).toBe(429);
    expect(Number(refused.headers.get("retry-after"))).toBeGreaterThan(0);
  }
  expect(await statusFrom("192.0.2.2", user.email)).toBe(200);
  skipMinutes(15);
  expect(await statusFrom("192.0.2.1", user.email)).toBe(200);
});

test("guesses sent all at once are held to the same allowance", async () => {
  const email = newEmail();
  const guesses = Array.from({ length: 30 }, () => statusFrom("192.0.2.3", email, "wrong"));
  const tried = (await Promise.all(guesses)).filter((status) => status === 401);
  expect([10, 11]).toContain(tried.length);
});

test("guesses from many networks do not keep a user from where they usually are", async () => {
  const user = await addUser(server);
  expect(await statusFrom("192.0.2.4", user.email)).toBe(200);
  await noteFailures(100, (n) => [user.email, `198.51.100.${n}`]);
  expect(await statusFrom("192.0.2.5", user.email)).toBe(429);
  expect(await statusFrom("192.0.2.4", user.email)).toBe(200);

  await server.operator.call("users.update", { user_id: user.id, password: PASSWORD });
  expect(await statusFrom("192.0.2.5", user.email)).toBe(200);
});

test("one IPv6 network trying many names is stopped", async () => {
  const user = await addUser(server);
  await noteFailures(100, (n) => [newEmail(), `2001:db8:0:1::${n}`]);
  expect(await statusFrom("2001:db8:0:1::ffff", user.email)).toBe(429);
  expect(await statusFrom("2001:db8:0:2::1", user.email)).toBe(200);
});

test("by default X-Forwarded-For is not believed", async () => {
  const plain = await ownServer();
  const email = newEmail();
  for (let n = 0; n < 10; n++) await statusFrom(`192.0.2.${n}`, email, "wrong", plain);
  expect(await statusFrom("192.0.2.99", email, "wrong", plain)).toBe(429);
});

test("password work runs two at a time, and a full queue is refused", async () => {
  let release = () => {};
  const held = new Promise((resolve) => {
    release = resolve;
  });
  let started = 0;
  const queued = Array.from({ length: 102 }, () => inTurn(() => ++started && held));
  expect(await codeOf(inTurn(async () => {}))).toBe("unavailable");
  await expect.poll(() => started).toBe(2);
  release();
  await Promise.all(queued);
  expect(started).toBe(102);
});
