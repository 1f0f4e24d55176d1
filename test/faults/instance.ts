import { readFileSync } from "node:fs";
import { join } from "node:path";
import { vi } from "vitest";
import { serve } from "../cli/serving.ts";
import { restClient } from "../support/interfaces/rest.ts";

export const until = (check) => vi.waitFor(check, { timeout: 50_000, interval: 50 });

/** A `boxwright serve` process, in the shape of the test server. It lasts until the test ends. */
export async function startInstance(env, flags = []) {
  const served = await serve({ BOXWRIGHT_RATE_LIMIT: "0", ...env }, flags);
  const token = readFileSync(join(env.BOXWRIGHT_DATA_DIR, "operator.token"), "utf8").trim();
  return {
    ...served,
    operator: restClient(served.url, token),
    as: (other) => restClient(served.url, other),
    statusOf: async (path) => (await fetch(served.url + path)).status,
  };
}

/** Each series of `/metrics`, as it is written, with its value. */
export async function metricsOf({ url, operator }) {
  const headers = { authorization: `Bearer ${operator.token}` };
  const text = await (await fetch(`${url}/metrics`, { headers })).text();
  const series = [...text.matchAll(/^([^#].*) (\S+)$/gm)];
  return Object.fromEntries(series.map(([, name, value]) => [name.trim(), Number(value)]));
}
