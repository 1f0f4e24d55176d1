import type { CatalogFunction } from "../../src/catalog/declare.ts";
import { callSource } from "../../src/catalog/explain.ts";
import { catalog } from "../../src/functions/index.ts";
import { ExampleCustomer } from "../examples/customer.ts";
import { addOwner } from "../examples/owner.ts";
import {
  A2A,
  completed,
  type Envelope,
  MCP,
  type McpReply,
  programRequest,
  restCaller,
  send,
  type Transport,
} from "../examples/wire.ts";
import { type ExampleServer, withExampleServer } from "./example-server.ts";
import { maskDifferences } from "./mask-differences.ts";
import { withStandIns } from "./stand-ins.ts";

export interface Exchange {
  readonly request: object;
  readonly reply: object;
}

export interface Examples {
  readonly a2a: Exchange;
  readonly mcp: Exchange;
}

interface Run {
  readonly told: { readonly code: string; readonly envelope: Envelope };
  /** The whole message that carried the envelope. */
  readonly reply: unknown;
}

const REQUEST_ID = { request_id: "example" };

/** Runs a function's example over A2A and over MCP, each time for a new customer. */
export async function recordExamples(
  fn: CatalogFunction,
  shared: ExampleServer,
): Promise<Examples> {
  // The operator sees every customer, so its examples get a server to themselves.
  const runOver = (transport: Transport) =>
    isForOperator(fn)
      ? withExampleServer((own) => run(fn, transport, own))
      : run(fn, transport, shared);
  const overA2a = await runOver(A2A);
  const overMcp = await runOver(MCP);

  const a2a = maskDifferences(overA2a.told, overMcp.told);
  const mcp = maskDifferences(overMcp.told, overA2a.told);
  return {
    a2a: { request: { ...REQUEST_ID, code: a2a.code }, reply: a2a.envelope },
    mcp: {
      request: MCP.wrap({ code: mcp.code }),
      reply: withText(overMcp.reply as McpReply, JSON.stringify(mcp.envelope)),
    },
  };
}

function isForOperator(fn: CatalogFunction): boolean {
  return fn.access.permission === "super_admin";
}

let customers = 0;

async function run(fn: CatalogFunction, transport: Transport, server: ExampleServer): Promise<Run> {
  const { operator, store } = server;
  const name = `customer${String(++customers).padStart(4, "0")}`;
  const customer = await ExampleCustomer.create(catalog, restCaller(operator), name);
  const token = isForOperator(fn) ? operator.token : await addOwner(store, customer, fn);
  const code = callSource(fn.name, await customer.argumentsFor(fn));

  const request = programRequest(transport, { ...REQUEST_ID, code });
  const reply = await send({ url: operator.url, token }, request);
  const envelope = completed(transport.unwrap(reply));
  return { told: withStandIns({ code, envelope }, fn, customer), reply };
}

function withText(reply: McpReply, text: string): object {
  const [block] = reply.result.content;
  return { ...reply, result: { ...reply.result, content: [{ ...block, text }] } };
}
