import { expect, test } from "vitest";
import { enqueue } from "../../src/store/job-queue.ts";
import { INTERFACES } from "../support/interfaces/index.ts";
import { useServer } from "../support/server.ts";
import { addTenant, refusalOf } from "../support/tenants.ts";
import { metricsOf, until } from "./instance.ts";

const server = useServer();

test("only the operator reads them", async () => {
  const { owner } = await addTenant(server);
  const read = (token) =>
    fetch(`${server.url}/metrics`, { headers: { authorization: `Bearer ${token}` } });
  expect((await fetch(`${server.url}/metrics`)).status).toBe(401);
  expect((await read(owner.token)).status).toBe(403);
  const { headers } = await read(server.operator.token);
  expect(headers.get("content-type")).toMatch(/^text\/plain; version=0.0.4/);
});

test.each([
  ["REST", "rest"],
  ["/v1/execute", "execute"],
  ["A2A 1.0", "a2a"],
  ["MCP 2026, v2 client", "mcp"],
])("calls through %s are counted by outcome", async (name, via) => {
  const client = await INTERFACES[name](server.url, server.operator.token);
  await client.call("clients.list");
  await client.call("clients.list");
  await refusalOf(client.call("clients.delete", { client_id: crypto.randomUUID() }));
  await client.close?.();

  const calls = (fn, outcome) =>
    `boxwright_calls_total{function="${fn}",interface="${via}",outcome="${outcome}"}`;
  expect(await metricsOf(server)).toMatchObject({
    [calls("clients.list", "ok")]: 2,
    [calls("clients.delete", "not_found")]: 1,
    'boxwright_sandboxes{state="running"}': 0,
  });
});

test("latency is a histogram by route, to which strangers add no series", async () => {
  for (const method of ["GET", "POST", "PUT"]) {
    await fetch(`${server.url}/${crypto.randomUUID()}`, { method });
  }
  const labels = 'method="any",route="unknown",status="404"';
  const series = Object.entries(await metricsOf(server)).filter(([name]) => name.includes(labels));
  const buckets = series.filter(([name]) => name.includes("_bucket")).map(([, value]) => value);
  expect(buckets).toEqual(buckets.toSorted());
  expect(Object.fromEntries(series)).toMatchObject({
    [`boxwright_request_duration_seconds_bucket{${labels},le="+Inf"}`]: 3,
    [`boxwright_request_duration_seconds_count{${labels}}`]: 3,
    [`boxwright_request_duration_seconds_sum{${labels}}`]: expect.toSatisfy((sum) => sum > 0),
  });
});

test("jobs are counted in the queue and as they run", async () => {
  await server.runtime.store.write(async (db) => {
    await enqueue(db, "for.another", {});
    await enqueue(db, "for.another", {}, "2999-01-01T00:00:00.000Z");
    await enqueue(db, "domain.check", { domain_id: "gone", due_at: "", waiting_since: null });
  });
  await until(async () =>
    expect(await metricsOf(server)).toMatchObject({
      'boxwright_jobs{kind="for.another",state="due"}': 1,
      'boxwright_jobs{kind="for.another",state="scheduled"}': 1,
      'boxwright_job_runs_total{kind="domain.check",outcome="done"}': 1,
    }),
  );
});
