import type { Command } from "commander";
import { restRequest } from "../../catalog/rest-request.ts";
import { connect } from "../client/connect.ts";
import { type Request, readJson, send } from "../client/connection.ts";
import { UsageError } from "../failures.ts";
import { readAs } from "../settings.ts";
import { printResult } from "../terminal/results.ts";
import { matching } from "../value-readers.ts";
import { flagOf, readArguments } from "./arguments.ts";
import type { FunctionEntry } from "./manifest.ts";

interface Options {
  readonly json?: true;
  readonly output?: string;
  readonly idempotencyKey?: string;
}

const headerValue = matching(/^[!-~]([ -~]*[!-~])?$/, "printable ASCII text");

export async function callFunction(command: Command, entry: FunctionEntry): Promise<void> {
  const options = command.opts<Options>();
  const { idempotencyKey } = options;
  if (idempotencyKey !== undefined) readAs("--idempotency-key", idempotencyKey, headerValue);
  const request = requestFor(entry.route, await readArguments(command, entry.arguments));

  const connection = await connect(command);
  const reply = await send(connection, { ...request, idempotencyKey });
  if (!entry.exportsFile) return printResult((await readJson(connection, reply)).value, options);
  const { deliverExport } = await import("./export.ts");
  await deliverExport(connection, reply, options);
}

function requestFor(route: string, { csv, ...values }: Record<string, unknown>): Request {
  // An empty path segment would turn a call on one resource into a call on its collection.
  const blank = Object.keys(values).find((name) => route.includes(`{${name}}`) && !values[name]);
  if (blank) throw new UsageError(`${flagOf({ name: blank })} must not be empty.`);
  if (!Buffer.isBuffer(csv)) return restRequest(route, values);

  // The file is the whole body, so the other arguments travel in the query, as they do for a GET.
  const { path } = restRequest(route.replace(/^\w+/, "GET"), values);
  return { method: restRequest(route, values).method, path, body: csv };
}
