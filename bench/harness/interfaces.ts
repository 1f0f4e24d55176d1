import { execFile } from "node:child_process";
import { promisify } from "node:util";
import type { Arguments } from "../../scripts/examples/customer.ts";
import {
  A2A,
  completed,
  EXECUTE,
  MCP,
  type Peer,
  programRequest,
  type Transport,
} from "../../scripts/examples/wire.ts";
import { callSource } from "../../src/catalog/explain.ts";
import { type RestRequest, restRequest } from "../../src/catalog/rest-request.ts";
import { commandWords, dashed } from "../../src/cli/functions/manifest.ts";
import { catalog } from "../../src/functions/index.ts";
import type { Bench } from "./bench.ts";
import { Connection } from "./connection.ts";
import { type Contender, repeatFor } from "./contender.ts";
import { CLI } from "./servers.ts";

/** Times one call of a function through each interface. It must give the same result each time. */
export async function compareInterfaces(
  bench: Bench,
  title: string,
  peer: Peer,
  name: string,
  values: Arguments,
): Promise<void> {
  const code = callSource(name, values);
  const contenders = [
    overRest("REST", peer, name, values),
    asProgram("/v1/execute", peer, EXECUTE, code),
    asProgram("A2A", peer, A2A, code),
    asProgram("MCP", peer, MCP, code),
    asCommand(peer, name, values),
  ];
  await bench.compare(`${name}, ${title}`, { contenders, connections: 16 });
}

export function overRest(label: string, peer: Peer, name: string, values: Arguments): Contender {
  return overHttp(label, peer, restRequest(catalog.get(name).route, values), (reply) => reply);
}

export function asProgram(
  label: string,
  peer: Peer,
  transport: Transport,
  code: string,
): Contender {
  const request = programRequest(transport, { request_id: "bench", code });
  return overHttp(
    label,
    peer,
    request,
    (reply) => completed(transport.unwrap(reply)).result.last_value,
  );
}

function overHttp(
  name: string,
  peer: Peer,
  request: RestRequest,
  resultOf: (reply: unknown) => unknown,
): Contender {
  async function checkedReply(): Promise<{ bytes: number; result: unknown }> {
    const connection = new Connection(peer, request);
    const body = await connection.exchange().finally(() => connection.close());
    return { bytes: body.length, result: resultOf(JSON.parse(body.toString())) };
  }

  return {
    name,
    answer: async () => (await checkedReply()).result,
    async run(seconds, count) {
      // A failed program is HTTP 200 too. Its length tells it apart without the cost of parsing.
      const { bytes } = await checkedReply();
      const connections = Array.from({ length: count }, () => new Connection(peer, request));
      const steps = connections.map((connection) => async () => {
        const body = await connection.exchange();
        if (body.length !== bytes) throw new Error(`${name} changed its reply under load: ${body}`);
      });
      try {
        return await repeatFor(seconds, steps);
      } finally {
        for (const connection of connections) connection.close();
      }
    },
  };
}

export function asCommand({ url, token }: Peer, name: string, values: Arguments): Contender {
  const flags = Object.entries(values).map(([key, value]) => {
    const text = typeof value === "string" ? value : JSON.stringify(value);
    return `--${dashed(key)}=${key === "csv" ? "-" : text}`;
  });
  const words = [CLI, ...commandWords(name), ...flags, "--json"];
  const env = { BOXWRIGHT_URL: url, BOXWRIGHT_TOKEN: token };
  return asProcess("CLI", words, env, values.csv?.toString());
}

/** A Node process, whose answer is the JSON that it prints. Runs one at a time, as a person does. */
export function asProcess(name: string, words: string[], env = {}, input?: string): Contender {
  function runOnce(): Promise<{ stdout: string }> {
    const running = promisify(execFile)(process.execPath, words, { env, maxBuffer: Infinity });
    running.child.stdin?.end(input);
    return running;
  }
  return {
    name: `${name} (one at a time)`,
    answer: async () => JSON.parse((await runOnce()).stdout),
    run: (seconds) => repeatFor(seconds, [runOnce]),
  };
}
