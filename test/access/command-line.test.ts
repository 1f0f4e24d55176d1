import { expect, test } from "vitest";
import { freshVariables, serve } from "../cli/serving.ts";
import { boxwright } from "../support/command-line.ts";
import { restClient } from "../support/interfaces/rest.ts";
import { logIn, PASSWORD, post, tokenIn } from "../support/people.ts";
import { codeOf } from "./setting.ts";

const EMAIL = "ann@people.example";

test("operator-user makes an operator, and reset-password ends their logins", async () => {
  const env = await freshVariables();
  const run = (words, input) => boxwright(words, { env, input });
  expect(await run(["operator-user", EMAIL], "short\n")).toMatchObject({ code: 2, stdout: "" });
  expect(await run(["operator-user", EMAIL], `${PASSWORD}\n`)).toMatchObject({ code: 0 });
  expect(await run(["operator-user", EMAIL], PASSWORD)).toMatchObject({ code: 1 });

  const server = await serve(env);
  const login = restClient(server.url, (await logIn(server, EMAIL)).body.session_token);
  expect((await login.call("auth.whoami")).is_operator).toBe(true);

  expect(await run(["reset-password", EMAIL], "another long password")).toMatchObject({ code: 0 });
  expect(await codeOf(login.call("auth.whoami"))).toBe("unauthenticated");
  expect((await logIn(server, EMAIL, "another long password")).status).toBe(200);
});

test("only the first start prints a sign-in link", async () => {
  const env = await freshVariables();
  const { stdout } = await (await serve(env)).stop();
  const token = tokenIn(/Sign in +(\S+)/.exec(stdout)[1]);

  const restarted = await serve(env);
  const { body } = await post(restarted, "/v1/sessions/sign-in", { token });
  expect(
    (await restClient(restarted.url, body.session_token).call("auth.whoami")).is_operator,
  ).toBe(true);
  expect((await restarted.stop()).stdout).not.toContain("sign-in");
});
