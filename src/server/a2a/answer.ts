import { isV1JsonRpcMethod } from "@a2a-js/sdk/compat/v0_3";
import { LegacyJsonRpcTransportHandler } from "@a2a-js/sdk/compat/v0_3/server";
import { toJsonRpcError, VersionNotSupportedError } from "@a2a-js/sdk/errors";
import { JsonRpcTransportHandler, ServerCallContext } from "@a2a-js/sdk/server";
import { isRecord } from "../../catalog/parse-input.ts";
import type { Exchange } from "./exchange.ts";

const VERSIONS = /^(0\.3|1\.0)(\.\d+)?$/;

/**
 * The JSON-RPC response, in the shape of the version that the method's name belongs to. The two
 * share no name, so a client that leaves out the `A2A-Version` header is still understood.
 */
export async function answerA2a(
  exchange: Exchange,
  body: unknown,
  version: string | undefined,
): Promise<string> {
  const request = isRecord(body) ? body : {};
  if (version && !VERSIONS.test(version)) {
    const error = toJsonRpcError(
      new VersionNotSupportedError("This agent speaks A2A 0.3 and 1.0."),
    );
    return JSON.stringify({ jsonrpc: "2.0", id: request.id ?? null, error });
  }
  const isCurrent = typeof request.method === "string" && isV1JsonRpcMethod(request.method);
  const Transport = isCurrent ? JsonRpcTransportHandler : LegacyJsonRpcTransportHandler;
  return exchange.serialize(await new Transport(exchange).handle(request, new ServerCallContext()));
}
