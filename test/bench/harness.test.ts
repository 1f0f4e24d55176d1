import Fastify from "fastify";
import { expect, onTestFinished, test } from "vitest";
import { Bench } from "../../bench/harness/bench.ts";
import { overRest } from "../../bench/harness/interfaces.ts";

const bench = new Bench({ seconds: 0.01, rounds: 1, warmUp: 0.01, scale: 1 });

async function contender(name, handler) {
  const app = Fastify().get("/v1/public/accounts", handler);
  onTestFinished(() => app.close());
  const url = await app.listen({ host: "127.0.0.1", port: 0 });
  return overRest(name, { url, token: "token" }, "accounts.list", {});
}

test("reads a reply that arrives in many pieces", async () => {
  const reply = { text: "é".repeat(500_000) };
  expect(await (await contender("Long", () => reply)).answer()).toEqual(reply);
});

test("refuses to compare contenders whose answers differ", async () => {
  const contenders = [
    await contender("One", () => ({ total: 1 })),
    await contender("Two", () => ({ total: 2 })),
  ];
  await expect(bench.compare("Totals", { contenders, connections: 1 })).rejects.toThrow(
    "Two and One give different answers",
  );
});

test.each([
  ["a refusal", (reply) => reply.status(503).send({}), "Wanted status 200"],
  ["another reply", () => ({ status: "failed" }), "changed its reply under load"],
])("does not count %s under load as work done", async (_, later, message) => {
  let requests = 0;
  const flaky = await contender("Flaky", (_, reply) => (requests++ === 0 ? {} : later(reply)));
  await expect(flaky.run(0.01, 1)).rejects.toThrow(message);
});
