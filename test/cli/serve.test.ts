import { once } from "node:events";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { expect, test } from "vitest";
import { boxwright } from "../support/command-line.ts";
import { restClient } from "../support/interfaces/rest.ts";
import { freshVariables, scratchFolder, serve, stranger } from "./serving.ts";

const tokenPath = (env) => join(env.BOXWRIGHT_DATA_DIR, "operator.token");
const savedToken = (env) => readFileSync(tokenPath(env), "utf8").trim();

async function operatorTokens(env) {
  return JSON.parse((await boxwright(["operator-token", "--list", "--json"], { env })).stdout);
}

test("two first starts at once save one private token, and show it nowhere", async () => {
  const env = await freshVariables();
  const servers = await Promise.all([serve(env, ["--demo"]), serve(env, ["--demo"])]);
  const token = savedToken(env);
  expect(statSync(tokenPath(env)).mode & 0o777).toBe(0o600);
  expect(await operatorTokens(env)).toHaveLength(1);

  for (const { url, stop } of servers) {
    expect((await restClient(url, token).call("auth.whoami")).is_operator).toBe(true);
    const { code, stdout, stderr } = await stop("SIGINT");
    expect(code).toBe(0);
    expect(stdout).toContain(tokenPath(env));
    expect(stdout).toContain(`${url}/mcp`);
    expect(stdout + stderr).not.toContain(token);
    const log = stderr.trim().split("\n");
    expect(log.map((line) => JSON.parse(line).route)).toContain("/v1/public/auth/whoami");
  }
  expect(readdirSync(env.BOXWRIGHT_DATA_DIR).filter((name) => /^server/.test(name))).toEqual([]);
});

test("operator tokens are made and revoked beside a server, and a restart brings none back", async () => {
  const env = await freshVariables();
  const server = await serve(env);
  const { stdout } = await boxwright(["operator-token"], { env });
  expect(stdout).toMatch(/^bw_\w+\n$/);
  const made = await restClient(server.url, stdout.trim()).call("auth.whoami");
  expect(made.is_operator).toBe(true);

  const [first] = await operatorTokens(env);
  expect((await boxwright(["operator-token", "--revoke", first.id], { env })).code).toBe(0);
  expect((await boxwright(["operator-token", "--revoke", first.id], { env })).code).toBe(1);
  await server.stop();
  await serve(env);
  expect((await operatorTokens(env)).map(({ id }) => id)).toEqual([made.subject_id]);
  const refused = await boxwright(["auth", "whoami"], { env });
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining("operator-token") });
});

test("SIGTERM lets a running program finish, under the limits that were set", async () => {
  const env = { ...(await freshVariables()), BOXWRIGHT_MAX_RUN_SECONDS: "500" };
  const server = await serve(env, ["--max-run-seconds", "1"]);
  const authorization = `Bearer ${savedToken(env)}`;
  const running = request(`${server.url}/v1/execute`, {
    method: "POST",
    headers: { authorization, "content-type": "application/json", expect: "100-continue" },
  });
  await once(running, "continue");
  running.end(JSON.stringify({ code: "while True: pass" }));
  const stopped = server.stop();

  const [reply] = await once(running, "response");
  expect((await json(reply)).error.code).toBe("limit_exceeded");
  expect((await stopped).code).toBe(0);
});

test("what keeps a server from starting is said in one line", async () => {
  const env = await freshVariables();
  const file = join(scratchFolder(), "file");
  writeFileSync(file, "");
  const cases = [
    [["--port", String((await stranger()).port)], /Port \d+ on 127.0.0.1 is already in use/],
    [["--data-dir", join(file, "data")], /Cannot use the data folder/],
    [["--secret-key", "ab".repeat(32)], /has fingerprint/],
  ];
  for (const [flags, cause] of cases) {
    const { code, stderr } = await boxwright(["serve", "--port", "0", ...flags], { env });
    expect(code).toBe(1);
    expect(stderr).toMatch(/^error: .*\n$/);
    expect(stderr).toMatch(cause);
  }
});

test("a backup of a running server is private, never overwrites, and can be served", async () => {
  const env = { BOXWRIGHT_DATA_DIR: scratchFolder() };
  await serve(env, ["--demo"]);
  const restored = scratchFolder();
  const copy = join(restored, "boxwright.db");
  const keyFile = join(env.BOXWRIGHT_DATA_DIR, "secret.key");

  expect((await boxwright(["backup", copy], { env })).stdout).toContain(keyFile);
  expect(statSync(copy).mode & 0o777).toBe(0o600);
  expect((await boxwright(["backup", copy], { env })).stderr).toContain("already exists");
  expect(readdirSync(restored)).toEqual(["boxwright.db"]);

  const key = readFileSync(keyFile, "utf8");
  const { url } = await serve({ BOXWRIGHT_DATA_DIR: restored, BOXWRIGHT_SECRET_KEY: key });
  expect((await restClient(url, savedToken(env)).call("accounts.list")).total).toBeGreaterThan(0);
});

test("a backup refuses PostgreSQL, and a folder with no database", async () => {
  const folder = scratchFolder();
  const words = ["backup", join(folder, "copy"), "--data-dir", folder];
  const postgres = await boxwright([...words, "--database-url", "postgres://127.0.0.1:9/none"]);
  expect(postgres).toMatchObject({ code: 1, stderr: expect.stringContaining("pg_dump") });
  expect((await boxwright(words)).stderr).toContain("There is no database");
  expect(readdirSync(folder)).toEqual([]);
});
