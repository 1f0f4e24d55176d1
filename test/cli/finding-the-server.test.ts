import { expect, test } from "vitest";
import { announcementsIn } from "../../src/cli/running-servers.ts";
import { identityProof } from "../../src/server/identity.ts";
import { boxwright } from "../support/command-line.ts";
import { freshVariables, scratchFolder, serve, stranger } from "./serving.ts";

const list = (env) => boxwright(["accounts", "list"], { env });

test("with no settings, a command finds the demo, and never guesses between two servers", async () => {
  const env = { HOME: scratchFolder() };
  expect(await list(env)).toMatchObject({ code: 1, stderr: expect.stringContaining("serve") });

  const demo = await serve(env, ["--demo"]);
  expect((await list(env)).stdout).toContain("Alder Sales");
  const named = await list({ ...env, BOXWRIGHT_URL: `http://localhost:${demo.port}/` });
  expect(named.stdout).toContain("Alder Sales");

  await serve(env);
  expect(await list(env)).toMatchObject({ code: 2, stderr: expect.stringContaining("--data-dir") });
  await demo.stop("SIGKILL");
  expect(await list(env)).toMatchObject({ code: 0, stdout: "None.\n" });
});

test("the saved token goes neither to another URL nor to what takes the port later", async () => {
  const env = await freshVariables();
  const server = await serve(env);
  const other = await stranger();
  const elsewhere = await list({ ...env, BOXWRIGHT_URL: other.url });
  expect(elsewhere).toMatchObject({ code: 1, stderr: expect.stringContaining("BOXWRIGHT_TOKEN") });
  expect(other.heard).toEqual([]);

  await server.stop("SIGKILL");
  const successor = await stranger(undefined, server.port);
  expect((await list(env)).stderr).toContain("No server is running");
  expect((await list({ ...env, BOXWRIGHT_URL: server.url })).code).toBe(1);
  expect(successor.heard.map((headers) => headers.authorization)).toEqual([undefined, undefined]);
});

test("the saved token goes only over the socket that carried the proof", async () => {
  const env = await freshVariables();
  const server = await serve(env);
  await server.stop("SIGKILL");
  const [{ identityKey }] = announcementsIn(env.BOXWRIGHT_DATA_DIR);
  const leaving = await stranger((request, reply) => {
    reply.setHeader("connection", "close");
    reply.end(identityProof(identityKey, request.url.split("/").at(-1)));
  }, server.port);

  expect((await list(env)).stderr).toMatch(/^error: No complete answer.*\nhint: .*\n$/);
  expect(leaving.heard.map((headers) => headers.authorization)).toEqual([undefined]);
});

test("a redirect is not followed, and an answer that is not ours is named as such", async () => {
  const target = await stranger();
  const { url } = await stranger((_, reply) =>
    reply.writeHead(307, { location: target.url }).end(),
  );
  for (const BOXWRIGHT_URL of [url, (await stranger()).url]) {
    const { code, stderr } = await list({ BOXWRIGHT_URL, BOXWRIGHT_TOKEN: "bw_test" });
    expect(code).toBe(1);
    expect(stderr).toContain("not as Boxwright does");
  }
  expect(target.heard).toEqual([]);
});
